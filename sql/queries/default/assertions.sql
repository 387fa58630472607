SELECT sentence_id, start_char AS verb_start, lemma
FROM assertions
SEMI JOIN (SELECT document_id FROM documents WHERE collection = $collection) USING (document_id)
WHERE sentence_id IN $ids
