// The pairs of candidates that state one fact.
MATCH (a:Sentence)-[:REDUNDANT]->(b:Sentence)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id IN $ids AND b.id IN $ids
RETURN a.id AS source, b.id AS target
