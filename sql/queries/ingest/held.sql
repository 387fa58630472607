-- The stored articles that those just read may be: from the same files, or with the same content, id or URL.
SELECT documents.rowid AS place, coalesce(target, collection) AS target, documents.*
FROM documents LEFT JOIN files USING (collection, source)
WHERE source IN (SELECT source FROM incoming)
    OR document_id IN (SELECT document_id FROM incoming)
    OR as_read IN (SELECT as_read FROM incoming)
    OR given_id IN (SELECT given_id FROM incoming)
    OR url IN (SELECT url FROM incoming)
ORDER BY place
