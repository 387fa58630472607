-- The parse of each of a collection's sentences.
SELECT *
FROM tokens
WHERE document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
ORDER BY sentence_id, position
