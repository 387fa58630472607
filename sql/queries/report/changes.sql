-- The developments that stand and the statements that others dispute, the newest first. Each later sentence comes once,
-- with the most prominent of those that it bears on. Figures have a query of their own.
WITH told AS (
    SELECT DISTINCT sentence_id, position, date, sentences.text
    FROM sentences JOIN documents USING (document_id)
    WHERE collection = $collection
)
SELECT relation = 'disputes' AS disputed, kind, later.sentence_id, earlier_sentence_id
FROM theme_changes
JOIN told later USING (sentence_id)
JOIN told earlier ON earlier.sentence_id = earlier_sentence_id
WHERE collection = $collection AND if(relation = 'disputes', true, stands AND kind <> 'figure')
QUALIFY row_number() OVER (PARTITION BY later.text ORDER BY earlier.position, earlier.date, earlier_sentence_id, later.sentence_id, kind) = 1
ORDER BY later.date DESC NULLS LAST, later.position, later.sentence_id
