UNWIND $collections AS name
MATCH (:`<source>` {collection: name})-[edge:`<type>`]->()
DELETE edge
