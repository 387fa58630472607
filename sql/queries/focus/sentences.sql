-- Every sentence in the order of the story.
WITH members AS (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection)
SELECT
    sentence_id, document_id, date, position, sentences.text, quoted, usable,
    coalesce(on_topic, true) AS on_topic, coalesce(origin_id, document_id) AS origin_id
FROM sentences
JOIN members USING (document_id)
LEFT JOIN (SELECT * FROM origins WHERE collection = $collection) USING (document_id)
ORDER BY date NULLS LAST, document_id, position
