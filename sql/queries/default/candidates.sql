-- The best sentences for the default method to choose among.
-- Some are always among them: a toll's latest figure and a development, which few articles may have, and the
-- openings of articles, which can be told as a run.
WITH ranked AS (
    SELECT collection, sentence_id, document_id, date, position, sentences.text, rank
    FROM (FROM candidates WHERE collection IN $collections)
    JOIN sentences USING (sentence_id)
    JOIN (SELECT DISTINCT collection, document_id, date FROM documents WHERE collection IN $collections)
        USING (collection, document_id)
    JOIN (FROM origins WHERE collection IN $collections AND on_topic) USING (collection, document_id)
    WHERE usable
),
updates AS (
    SELECT collection, sentence_id
    FROM (FROM figures WHERE collection IN $collections) JOIN ranked USING (collection, sentence_id)
    WHERE latest AND replaced > 0 AND bound <> 'vague'
    GROUP BY collection, sentence_id
    QUALIFY row_number() OVER (
        PARTITION BY collection ORDER BY bool_or(kind = 'dead') DESC, max(replaced) DESC, min(rank)
    ) <= 6
),
developments AS (
    SELECT collection, sentence_id
    FROM ranked SEMI JOIN (FROM theme_changes WHERE collection IN $collections AND stands) USING (collection, sentence_id)
    WHERE position < 3
    QUALIFY row_number() OVER (PARTITION BY collection ORDER BY date DESC, rank) <= 6
),
openings AS (
    SELECT collection, sentence_id
    FROM (SELECT *, min(rank) OVER (PARTITION BY collection, document_id) AS best FROM ranked WHERE position < 4)
    QUALIFY row_number() OVER (PARTITION BY collection ORDER BY best, position) <= 32
)
SELECT * EXCLUDE (rank, sure)
FROM ranked
LEFT JOIN (SELECT DISTINCT *, true AS sure FROM (FROM updates UNION ALL FROM developments UNION ALL FROM openings))
    USING (collection, sentence_id)
QUALIFY row_number() OVER (PARTITION BY collection ORDER BY sure NULLS LAST, rank) <= $most
