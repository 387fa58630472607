// A collection's themes, the most relevant first.
MATCH (theme:Theme)
WHERE theme.workspace = $workspace AND theme.collection = $collection
RETURN theme.id AS id, theme.label AS label, theme.predicate AS predicate, theme.relevance AS relevance,
       theme.frequency AS frequency
ORDER BY relevance DESC, id
