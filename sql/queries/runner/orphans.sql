-- Documents and collections that were built but are no longer in the workspace.
SELECT DISTINCT scope = 'document' AS is_document, "key"
FROM ledger
WHERE CASE scope
    WHEN 'document' THEN "key" NOT IN (SELECT document_id FROM documents)
    ELSE "key" NOT IN (SELECT collection FROM documents)
END
