// The discourse edges between candidates.
MATCH (a:Sentence)-[edge:DISCOURSE]->(b:Sentence)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id IN $ids AND b.id IN $ids
RETURN a.id AS source, b.id AS target, edge.weight AS weight
