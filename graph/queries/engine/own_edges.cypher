UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (source:`<source>` {workspace: $workspace, collection: name})-[edge:`<type>`]->(target:`<target>` {workspace: $workspace})
WHERE source.key STARTS WITH prefix AND target.key STARTS WITH prefix
<action>
