// The sentences that state some themes, and where their verbs are.
MATCH (sentence:Sentence)-[edge:EXPRESSES]->(theme:Theme)
WHERE theme.workspace = $workspace AND theme.collection = $collection AND theme.id IN $themes
RETURN theme.id AS theme_id, sentence.id AS sentence_id, edge.start_char AS start_char
ORDER BY theme_id, sentence_id, start_char
