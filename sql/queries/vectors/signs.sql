-- The index of the articles that may answer: those of one collection, or of all, that the reader has not seen.
-- An article in several collections is first met in the one that knows most of what came later.
SELECT collection, document_id, signs
FROM (SELECT DISTINCT collection, document_id, date FROM documents)
JOIN document_signs USING (document_id)
WHERE ($collection::VARCHAR IS NULL OR collection = $collection)
    AND ($since::DATE IS NULL OR date >= $since)
    AND document_id NOT IN (SELECT document_id FROM documents WHERE collection IN (SELECT unnest($known::VARCHAR[])))
    AND octet_length(signs) > 0
ORDER BY max(date) OVER (PARTITION BY collection) DESC NULLS LAST, count(*) OVER (PARTITION BY collection) DESC,
    collection, document_id
