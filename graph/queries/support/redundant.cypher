// The sentences that repeat a chosen one.
MATCH (a:Sentence)-[:REDUNDANT]-(b:Sentence)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id IN $ids
RETURN a.id AS chosen, b.id AS sentence_id
