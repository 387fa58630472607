UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (source:`<source>` {collection: name})-[edge:`<type>`]->(target:`<target>`)
WHERE source.key STARTS WITH prefix AND target.key STARTS WITH prefix AND (<condition>)
DELETE edge
