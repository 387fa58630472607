// The themes that the candidates state, and where.
MATCH (sentence:Sentence)-[edge:EXPRESSES]->(theme:Theme)
WHERE sentence.workspace = $workspace AND sentence.collection = $collection AND sentence.id IN $ids
    AND theme.collection = $collection
RETURN sentence.id AS sentence_id, edge.start_char AS start_char, 'theme' AS job, theme.id AS fact,
    theme.relevance AS weight
