SELECT DISTINCT ON (document_id) text, source, "row", title, date
FROM documents
WHERE document_id IN (SELECT unnest($ids::VARCHAR[]))
ORDER BY document_id, title DESC
