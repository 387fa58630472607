MATCH (node:`<label>`)
WHERE node.workspace IS NOT NULL AND node.collection IS NOT NULL
RETURN DISTINCT node.collection AS collection
