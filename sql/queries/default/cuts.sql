-- A cut that takes a sentence's central fact is offered only where a later article has overtaken that fact.
SELECT sentence_id, start_char, end_char, replacement, kind, required
FROM cuts
SEMI JOIN (SELECT document_id FROM documents WHERE collection = $collection) USING (document_id)
WHERE sentence_id IN $ids AND (kind <> 'central' OR EXISTS (
    FROM overtaken
    WHERE overtaken.collection = $collection AND overtaken.sentence_id = cuts.sentence_id
        AND overtaken.start_char >= cuts.start_char AND overtaken.end_char <= cuts.end_char
))
ORDER BY ALL
