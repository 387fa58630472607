-- The verbs of some of a collection's sentences.
SELECT sentence_id, start_char, lemma
FROM tokens
WHERE document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
  AND pos = 'VERB' AND list_contains($ids, sentence_id)
