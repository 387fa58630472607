// The evidence that one sentence can follow another.
MATCH (a:Sentence)-[edge:DISCOURSE]->(b:Sentence)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id = $source AND b.id = $target
RETURN edge.indicators AS indicators
