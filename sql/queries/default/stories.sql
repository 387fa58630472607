-- The unrelated stories of a collection, the main one first, each with the heading of its first article.
SELECT collection, story, count(DISTINCT origin_id) AS reports,
    first(coalesce(title, left(text, 60) || '...') ORDER BY date NULLS LAST, document_id) AS heading
FROM origins JOIN (FROM documents WHERE collection IN $collections) USING (collection, document_id)
WHERE collection IN $collections
GROUP BY collection, story
ORDER BY story
