-- Every sentence in the order of the story, with its main verb and the full forms of its references.
WITH members AS (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection),
verbs AS (
    SELECT sentence_id, arg_min(text, position) AS verb
    FROM tokens SEMI JOIN members USING (document_id)
    WHERE dep = 'ROOT' AND pos = 'VERB'
    GROUP BY sentence_id
),
forms AS (
    SELECT sentence_id, string_agg(first_text, ' ' ORDER BY start_char) AS referents
    FROM needs
    WHERE collection = $collection
    GROUP BY sentence_id
)
SELECT
    sentence_id, document_id, date, position, sentences.text, quoted, usable,
    coalesce(on_topic, true) AS on_topic, coalesce(origin_id, document_id) AS origin_id,
    coalesce(verb, '') AS verb, coalesce(referents, '') AS referents
FROM sentences
JOIN members USING (document_id)
LEFT JOIN (SELECT * FROM origins WHERE collection = $collection) USING (document_id)
LEFT JOIN verbs USING (sentence_id)
LEFT JOIN forms USING (sentence_id)
ORDER BY date NULLS LAST, document_id, position
