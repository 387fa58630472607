// The pairs of candidates that are redundant by the rule of G-FLOW.
MATCH (a:Sentence)-[:SAME_TUPLE]->(b:Sentence)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id IN $ids AND b.id IN $ids
RETURN a.id AS source, b.id AS target
