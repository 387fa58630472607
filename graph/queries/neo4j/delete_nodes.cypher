// Small transactions, because a sentence can have hundreds of edges.
UNWIND $collections AS name
MATCH (node:`<label>` {workspace: $workspace, collection: name})
CALL { WITH node DETACH DELETE node } IN TRANSACTIONS OF 200 ROWS
