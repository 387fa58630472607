// A collection's themes, in the order of the linked list.
MATCH (theme:Theme)
WHERE theme.workspace = $workspace AND theme.collection = $collection
RETURN theme.id AS id, theme.relevance AS relevance, theme.list_position AS list_position
ORDER BY list_position, id
