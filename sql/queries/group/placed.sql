-- The articles of every story, which is a collection that holds a file that was meant for no named one.
SELECT DISTINCT document_id, date, collection, document_id IN (SELECT document_id FROM article_words) AS described
FROM documents
WHERE collection IN (SELECT collection FROM files WHERE target = $unsorted)
ORDER BY ALL
