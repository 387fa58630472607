UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (node:`<label>` {collection: name})
WHERE node.key STARTS WITH prefix AND node.`<property>` IS NOT NULL
RETURN node.key AS key
