UNWIND $collections AS name
MATCH (node:`<label>` {workspace: $workspace, collection: name})
WHERE $rows[node.key] IS NOT NULL
SET node += $rows[node.key]
