-- The labels of the themes that still stand, the most relevant first.
SELECT label
FROM theme_clusters JOIN theme_relevance USING (collection, theme_id)
WHERE collection = $collection AND substantive
    AND sentence_id NOT IN (SELECT sentence_id FROM overtaken WHERE collection = $collection)
    AND sentence_id NOT IN (
        SELECT earlier_sentence_id FROM theme_changes WHERE collection = $collection AND kind IN ('correction', 'denial')
    )
ORDER BY relevance DESC, theme_id
