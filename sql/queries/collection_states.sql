-- For each collection, a hash that changes with its articles.
SELECT collection, md5(string_agg(DISTINCT document_id, ' ' ORDER BY document_id)) AS state
FROM documents
GROUP BY collection
ORDER BY collection
