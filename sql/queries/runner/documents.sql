-- What a stage may know of a document: only what its id is a hash of.
SELECT DISTINCT document_id, date, text
FROM documents
WHERE document_id IN (SELECT unnest($ids::VARCHAR[]))
ORDER BY date NULLS LAST, document_id
