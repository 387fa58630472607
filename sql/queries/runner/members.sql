-- Each collection's distinct documents. A null list means every collection.
SELECT collection, document_id, any_value(length(text)) AS size
FROM documents
WHERE $collections::VARCHAR[] IS NULL OR collection IN (SELECT unnest($collections::VARCHAR[]))
GROUP BY ALL
ORDER BY collection, document_id
