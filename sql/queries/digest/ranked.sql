-- These stories, the most important first. Each independent report that is unread counts 1, falling to a quarter as it
-- ages against the newest: half of the rest goes in three days. Those that were read add a little.
WITH members AS (
    SELECT DISTINCT collection, document_id, date, coalesce(origin_id, document_id) AS origin_id,
        coalesce(shown, false) AS met, shown IS NULL OR len(added) + len(corrected) > 0 AS arrived
    FROM documents LEFT JOIN origins USING (collection, document_id) LEFT JOIN read_articles USING (document_id)
    WHERE collection IN (SELECT unnest($collections::VARCHAR[]))
),
reports AS (
    SELECT collection, bool_or(met) AS met, bool_or(arrived) AS arrived, count(*) AS articles,
        count(*) FILTER (arrived) AS new_articles, min(date) AS first_day, max(date) AS last_day,
        coalesce((SELECT max(date) FROM members WHERE arrived) - max(date) FILTER (arrived), 0) AS age
    FROM members
    GROUP BY collection, origin_id
)
SELECT collection, NOT bool_or(met) AS new, sum(articles)::INTEGER AS articles,
    if(bool_or(met), sum(new_articles), sum(articles))::INTEGER AS new_articles, count(*) AS independent,
    min(first_day) AS first_date, max(last_day) AS last_date
FROM reports
GROUP BY collection
ORDER BY
    round(sum(if(arrived, if(met, 0.25, 1) * (0.25 + 0.75 * 0.5 ** (age / 3)), 0)) + 0.25 * log2(1 + count(*) FILTER (met)), 6) DESC,
    last_date DESC NULLS LAST, collection
