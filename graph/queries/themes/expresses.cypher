// The themes of each sentence.
MATCH (sentence:Sentence)-[edge:EXPRESSES]->(theme:Theme)
WHERE theme.workspace = $workspace AND theme.collection = $collection
RETURN sentence.id AS source, theme.id AS target, edge.coverage AS coverage
ORDER BY source, target
