UNWIND $collections AS name
MATCH (node:`<label>` {collection: name})
DETACH DELETE node
