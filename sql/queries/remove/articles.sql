-- What can be removed: articles, and skipped files, which have no document_id.
SELECT collection, source, document_id FROM documents
UNION ALL
SELECT collection, source, NULL FROM skips
