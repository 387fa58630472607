-- Where the collection names whoever is mentioned between two offsets of one sentence.
WITH meant AS (
    SELECT i.entity_id
    FROM mentions m
    JOIN identities i ON i.mention_id = m.mention_id AND i.collection = $collection
    JOIN tokens t ON t.sentence_id = m.sentence_id AND t.position = m.head
    WHERE m.sentence_id = $id AND t.start_char >= $low AND t.start_char < $high
)
SELECT m.sentence_id, t.start_char
FROM identities i
JOIN mentions m USING (mention_id)
JOIN tokens t ON t.sentence_id = m.sentence_id AND t.position = m.head
WHERE i.collection = $collection AND m.kind = 'name' AND i.entity_id IN (SELECT entity_id FROM meant)
ORDER BY ALL
