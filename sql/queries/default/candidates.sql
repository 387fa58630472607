-- The best sentences for the default method to choose among.
-- Few articles may have a toll's latest figure, so some sentences that give it are always among them.
WITH updates AS (
    SELECT sentence_id
    FROM figures JOIN candidates USING (collection, sentence_id)
    WHERE collection = $collection AND latest AND replaced > 0 AND bound <> 'vague'
    GROUP BY sentence_id
    ORDER BY bool_or(kind = 'dead') DESC, max(replaced) DESC, min(rank)
    LIMIT 6
)
SELECT sentence_id, document_id, date, position, sentences.text
FROM candidates
JOIN sentences USING (sentence_id)
JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
JOIN origins USING (collection, document_id)
WHERE collection = $collection AND usable AND on_topic
ORDER BY sentence_id IN (FROM updates) DESC, rank
LIMIT $most
