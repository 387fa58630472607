// The themes that are recognized in each sentence.
MATCH (sentence:Sentence)-[edge:COVERS]->(theme:Theme)
WHERE theme.workspace = $workspace AND theme.collection = $collection
RETURN sentence.id AS source, theme.id AS target, edge.coverage AS coverage
ORDER BY source, target
