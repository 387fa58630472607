-- The files whose articles, as just read, differ from those stored.
WITH stored AS (SELECT * FROM documents SEMI JOIN incoming USING (collection, source))
SELECT DISTINCT collection, source
FROM ((FROM incoming EXCEPT FROM stored) UNION ALL (FROM stored EXCEPT FROM incoming))
