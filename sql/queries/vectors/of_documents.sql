-- The usable sentences of some of a collection's documents, with their vectors.
WITH own AS (SELECT *, left(md5(text), 16) AS digest FROM sentences WHERE document_id IN $ids AND usable)
SELECT sentence_id, document_id, date, position, own.text, vector
FROM own
JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
LEFT JOIN (FROM sentence_vectors WHERE document_id IN $ids) USING (document_id, digest)
ORDER BY date NULLS LAST, document_id, position
