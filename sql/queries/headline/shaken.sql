-- The words that a later article overtakes or denies, each with its sentence and the articles that say so.
WITH spans AS (
    SELECT sentence_id, start_char, end_char, by_sentence_id FROM overtaken WHERE collection = $collection
    UNION
    SELECT earlier_sentence_id, earlier_start_char, NULL, sentence_id
    FROM theme_changes WHERE collection = $collection AND kind IN ('correction', 'denial')
)
SELECT own.document_id, own.text,
    coalesce(own.text[spans.start_char + 1:spans.end_char], split_part(own.text[spans.start_char + 1:], ' ', 1)) AS words,
    later.document_id AS by_document_id
FROM spans
JOIN sentences AS own USING (sentence_id)
LEFT JOIN sentences AS later ON later.sentence_id = by_sentence_id
