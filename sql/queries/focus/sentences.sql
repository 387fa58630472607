-- Every sentence in the order of the story, with the full forms of its references.
WITH members AS (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection),
forms AS (
    SELECT sentence_id, string_agg(first_text, ' ' ORDER BY start_char) AS referents
    FROM needs
    WHERE collection = $collection
    GROUP BY sentence_id
)
SELECT
    sentence_id, document_id, date, position, sentences.text, quoted, usable,
    coalesce(on_topic, true) AS on_topic, coalesce(origin_id, document_id) AS origin_id,
    coalesce(referents, '') AS referents
FROM sentences
JOIN members USING (document_id)
LEFT JOIN (SELECT * FROM origins WHERE collection = $collection) USING (document_id)
LEFT JOIN forms USING (sentence_id)
ORDER BY date NULLS LAST, document_id, position
