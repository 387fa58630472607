MATCH (node:`<label>`)
WHERE node.workspace = $workspace AND node.collection IS NOT NULL
RETURN DISTINCT node.collection AS collection
