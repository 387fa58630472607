-- The best sentences for the default method to choose among.
-- Some are always among them: a toll's latest figure and a development, which few articles may have, and the
-- openings of articles, which can be told as a run.
WITH ranked AS (
    SELECT sentence_id, document_id, date, position, sentences.text, rank
    FROM candidates
    JOIN sentences USING (sentence_id)
    JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
    JOIN origins USING (collection, document_id)
    WHERE collection = $collection AND usable AND on_topic
),
updates AS (
    SELECT sentence_id
    FROM figures JOIN ranked USING (sentence_id)
    WHERE collection = $collection AND latest AND replaced > 0 AND bound <> 'vague'
    GROUP BY sentence_id
    ORDER BY bool_or(kind = 'dead') DESC, max(replaced) DESC, min(rank)
    LIMIT 6
),
developments AS (
    FROM ranked SEMI JOIN (FROM theme_changes WHERE collection = $collection AND stands) USING (sentence_id)
    WHERE position < 3
    ORDER BY date DESC, rank
    LIMIT 6
),
openings AS (FROM ranked WHERE position < 4 ORDER BY min(rank) OVER (PARTITION BY document_id), position LIMIT 32)
SELECT * EXCLUDE (rank)
FROM ranked
ORDER BY sentence_id IN (
    FROM updates UNION SELECT sentence_id FROM developments UNION SELECT sentence_id FROM openings
) DESC, rank
LIMIT $most
