-- Where each file has articles, and the collection that it was meant for.
SELECT DISTINCT collection, source, coalesce(target, collection) AS target
FROM documents LEFT JOIN files USING (collection, source)
ORDER BY ALL
