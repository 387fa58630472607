-- A cut that takes a sentence's central fact is offered only where a later article has overtaken that fact.
SELECT collection, sentence_id, start_char, end_char, replacement, kind, required
FROM cuts
JOIN (SELECT DISTINCT collection, document_id FROM documents WHERE collection IN $collections) own USING (document_id)
WHERE kind <> 'central' OR EXISTS (
    FROM overtaken
    WHERE overtaken.collection IN $collections AND overtaken.collection = own.collection
        AND overtaken.sentence_id = cuts.sentence_id
        AND overtaken.start_char >= cuts.start_char AND overtaken.end_char <= cuts.end_char
)
ORDER BY ALL
