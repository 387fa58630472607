SELECT sentence_id, start_char, end_char, replacement, kind, required
FROM cuts
SEMI JOIN (SELECT document_id FROM documents WHERE collection = $collection) USING (document_id)
WHERE sentence_id IN $ids
ORDER BY ALL
