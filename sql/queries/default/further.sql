-- The candidates of a story that is not the main one.
SELECT sentence_id, document_id, date, position, sentences.text
FROM candidates
JOIN sentences USING (sentence_id)
JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
JOIN origins USING (collection, document_id)
WHERE collection = $collection AND usable AND story = $story
ORDER BY rank
