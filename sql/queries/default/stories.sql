-- The unrelated stories of a collection, the main one first, each with the heading of its first article.
SELECT story, count(DISTINCT origin_id) AS reports,
    first(coalesce(title, left(text, 60) || '...') ORDER BY date NULLS LAST, document_id) AS heading
FROM origins JOIN documents USING (collection, document_id)
WHERE collection = $collection
GROUP BY story
ORDER BY story
