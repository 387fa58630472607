// Small transactions, because a sentence can have hundreds of edges.
UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (node:`<label>` {workspace: $workspace, collection: name})
WHERE node.key STARTS WITH prefix AND NOT node.key IN $kept
CALL { WITH node DETACH DELETE node } IN TRANSACTIONS OF 200 ROWS
