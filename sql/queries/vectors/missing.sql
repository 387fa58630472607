-- The documents that lack current vectors, by collection. A null list means every collection.
SELECT DISTINCT collection, document_id
FROM documents
ANTI JOIN (SELECT document_id FROM document_signs WHERE encoder = $encoder AND parse = $parse) USING (document_id)
WHERE $collections::VARCHAR[] IS NULL OR collection IN (SELECT unnest($collections::VARCHAR[]))
ORDER BY ALL
