// The sentences that state a theme that a chosen one states.
MATCH (a:Sentence)-[:EXPRESSES]->(theme:Theme)<-[:EXPRESSES]-(b:Sentence)
WHERE theme.workspace = $workspace AND theme.collection = $collection AND a.id IN $ids
RETURN a.id AS chosen, b.id AS sentence_id, theme.predicate AS predicate
