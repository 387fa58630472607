// Until the copy is whole, each node is marked with its id in the original, by which its edges find it.
UNWIND $rows AS row
CREATE (node:$(row.labels + 'themeflow_copy'))
SET node = row.properties, node.themeflow_copy = row.id
