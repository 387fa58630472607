MATCH (node)
WHERE elementId(node) IN $ids
RETURN node
