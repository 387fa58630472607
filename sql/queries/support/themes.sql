-- The sentences that share a theme with a chosen one. A theme that only reports or introduces another is no fact.
SELECT DISTINCT own.sentence_id AS chosen, other.sentence_id, theme.predicate
FROM theme_members AS own
JOIN theme_clusters AS theme USING (collection, theme_id)
JOIN theme_members AS other USING (collection, theme_id)
WHERE collection = $collection AND own.sentence_id IN $ids AND theme.substantive
