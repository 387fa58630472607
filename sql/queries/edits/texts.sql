-- What each document_id should be a hash of. A null list means every collection.
SELECT rowid AS place, document_id, text, date
FROM documents
WHERE $collections::VARCHAR[] IS NULL OR collection IN (SELECT unnest($collections::VARCHAR[]))
