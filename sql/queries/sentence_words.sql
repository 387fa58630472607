-- The words of each of a collection's sentences, without punctuation.
SELECT sentence_id, lemma, stop
FROM tokens
WHERE document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
  AND regexp_matches(lemma, '[\p{L}\p{N}]')
