MATCH (node)
CALL { WITH node REMOVE node:themeflow_copy, node.themeflow_copy } IN TRANSACTIONS OF 10000 ROWS
