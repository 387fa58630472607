-- Articles that share a collection with a corpus's topic but are not from that corpus.
SELECT collection, source
FROM documents SEMI JOIN incoming USING (collection) ANTI JOIN incoming USING (collection, source)
ORDER BY ALL
LIMIT 1
