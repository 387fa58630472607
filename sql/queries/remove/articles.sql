-- What can be removed: articles, and skipped files, which have no document_id.
SELECT documents.rowid AS place, collection, coalesce(target, collection) AS target, source, document_id, dropped
FROM documents LEFT JOIN files USING (collection, source)
UNION ALL
SELECT NULL, collection, collection, source, NULL, false FROM skips
