// Our nodes on an edge of the user's. In a table of ours, that leaves the collection or has a property of theirs.
UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (node:`<label>` {collection: name})<edge>(other:`<other>`)
WHERE node.key STARTS WITH prefix <condition>
RETURN DISTINCT node.key AS key
