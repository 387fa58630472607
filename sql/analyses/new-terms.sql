-- How the story moved: the signature words that each day's articles were the first to use.
-- needs: signatures
-- param per_day: integer = 8; The most words for a day.
WITH arrivals AS (
    SELECT g.term, g.rank, min(a.date) AS date
    FROM articles a
    JOIN tokens t ON t.document_id = a.document_id
    JOIN signatures g ON g.collection = a.collection AND g.term = t.lemma
    WHERE a.collection = $collection AND g.count > 1 AND regexp_matches(g.term, '^\pL.{2}')
    GROUP BY g.term, g.rank
    QUALIFY row_number() OVER (PARTITION BY min(a.date) ORDER BY g.rank) <= $per_day
), days AS (
    SELECT date, count(*) AS articles FROM articles WHERE collection = $collection GROUP BY date
)
SELECT d.date, d.articles, string_agg(n.term, ', ' ORDER BY n.rank) AS new_terms
FROM days d
LEFT JOIN arrivals n ON n.date IS NOT DISTINCT FROM d.date
GROUP BY d.date, d.articles
ORDER BY d.date
