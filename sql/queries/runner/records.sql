-- What was built for some collections and their documents, as `stage=fingerprint ...`. A null list means every one.
SELECT "key", string_agg(stage || '=' || fingerprint, ' ' ORDER BY stage) AS record
FROM ledger
WHERE $collections::VARCHAR[] IS NULL OR "key" IN (
    SELECT unnest([collection, document_id]) FROM documents WHERE collection IN (SELECT unnest($collections::VARCHAR[]))
)
GROUP BY "key"
