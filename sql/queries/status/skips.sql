-- `kept` tells that articles of the file or folder are stored all the same: an earlier version, or its usable rows.
SELECT
    collection,
    source,
    reason,
    EXISTS (FROM documents WHERE starts_with(documents.source || '/', skips.source || '/')) AS kept
FROM skips
ORDER BY ALL
