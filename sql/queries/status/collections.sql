WITH counts AS (SELECT document_id, count(*) AS sentences FROM sentences GROUP BY ALL)
SELECT
    collection,
    count(*) AS articles,
    coalesce(sum(sentences), 0)::BIGINT AS sentences,
    min(date) AS first_date,
    max(date) AS last_date
FROM documents LEFT JOIN counts USING (document_id)
GROUP BY collection
ORDER BY collection
