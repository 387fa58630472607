UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (source:`<source>` {workspace: $workspace, collection: name})-[edge:`<type>`]->(target:`<target>` {workspace: $workspace})
WHERE source.key STARTS WITH prefix AND target.key STARTS WITH prefix AND (<condition>)
CALL { WITH edge DELETE edge } IN TRANSACTIONS OF 10000 ROWS
