-- A collection's tokens, with what it takes to find the terms among them.
SELECT document_id, sentence_id, position, lemma, pos, tag, stop
FROM tokens
WHERE document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
