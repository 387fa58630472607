UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (node:`<label>` {workspace: $workspace, collection: name})
WHERE node.key STARTS WITH prefix
RETURN 1 AS found
LIMIT 1
