DELETE FROM ledger
WHERE CASE scope
    WHEN 'document' THEN "key" NOT IN (SELECT document_id FROM documents)
    ELSE "key" NOT IN (SELECT collection FROM documents)
END
