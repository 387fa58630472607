UNWIND $ids AS wanted
MATCH (node)
WHERE CAST(id(node) AS STRING) = wanted
RETURN node
