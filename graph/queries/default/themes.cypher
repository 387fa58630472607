// The themes that the candidates state, and where.
MATCH (sentence:Sentence)-[edge:EXPRESSES]->(theme:Theme)
WHERE theme.workspace = $workspace AND theme.collection = $collection AND sentence.id IN $ids
RETURN sentence.id AS sentence_id, edge.start_char AS start_char, 'theme' AS job, theme.id AS fact,
    theme.relevance AS weight
