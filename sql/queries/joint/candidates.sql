-- The best sentences for the default method to choose among.
SELECT sentence_id, document_id, date, position, sentences.text
FROM candidates
JOIN sentences USING (sentence_id)
JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
WHERE collection = $collection AND usable
ORDER BY rank
LIMIT $most
