-- Articles that are copies or rewrites of another, and so are no independent source.
-- `same_sentences` is the share of the copy's sentences that the original has word for word.
-- needs: origins
-- param top: integer = 50; The most rows.
WITH copies AS (
    SELECT a.article AS original, a.date AS original_date, a.document_id AS original_id, d.date, d.document_id,
           d.source, d."row"
    FROM documents d
    JOIN origins o ON o.collection = d.collection AND o.document_id = d.document_id
    JOIN articles a ON a.collection = o.collection AND a.document_id = o.origin_id
    WHERE d.collection = $collection
    QUALIFY d.document_id <> a.document_id
         OR row_number() OVER (PARTITION BY d.document_id ORDER BY d.source, d."row") > 1
)
SELECT c.original, c.original_date, parse_filename(c.source) || coalesce(' row ' || c."row", '') AS "copy", c.date,
       round(count(kept.text) / count(*), 2) AS same_sentences
FROM copies c
JOIN sentences s ON s.document_id = c.document_id
LEFT JOIN (SELECT DISTINCT document_id, text FROM sentences) kept
       ON kept.document_id = c.original_id AND kept.text = s.text
GROUP BY c.original, c.original_date, c.source, c."row", c.date
ORDER BY c.original_date, c.original, c.date, c.source, c."row"
LIMIT $top
