-- `kept` tells that articles which the file gave earlier are still stored.
SELECT collection, source, reason, source IN (SELECT source FROM documents) AS kept FROM skips ORDER BY ALL
