-- The files of which every article is still stored.
WITH counts AS (SELECT collection, source, count(*) AS stored FROM documents WHERE NOT dropped GROUP BY ALL)
SELECT target, source, digest, reading, articles, list(collection ORDER BY collection) AS collections
FROM files JOIN counts USING (collection, source)
GROUP BY ALL
HAVING sum(stored) = articles
