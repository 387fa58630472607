-- `kept` tells that articles of the file are stored all the same: an earlier version, or its usable rows.
SELECT collection, source, reason, source IN (SELECT source FROM documents) AS kept FROM skips ORDER BY ALL
