MATCH (node)
WHERE node.workspace IS NULL OR node.workspace <> $workspace
RETURN 1 AS found
LIMIT 1
