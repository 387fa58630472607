-- Each collection's distinct documents, with the heading that `articles` shows. A null list means every collection.
SELECT
    collection,
    document_id,
    any_value(length(text)) AS size,
    first(title ORDER BY source, "row") AS title,
    first(url ORDER BY source, "row") AS url
FROM documents
WHERE $collections::VARCHAR[] IS NULL OR collection IN (SELECT unnest($collections::VARCHAR[]))
GROUP BY collection, document_id
ORDER BY collection, document_id
