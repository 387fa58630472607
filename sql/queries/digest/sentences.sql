-- Whether the reader has met each sentence of a story, and whether a new version of a read article corrected it.
SELECT sentence_id, document_id,
    shown IS NOT NULL AND NOT EXISTS (FROM unnest(added || corrected) AS _(place) WHERE place >= start_char AND place < end_char) AS read,
    coalesce(list_min(list_filter(corrected, lambda place: place >= start_char AND place < end_char)) - start_char, -1) AS corrected
FROM sentences
JOIN (SELECT DISTINCT document_id FROM documents WHERE collection = $collection) USING (document_id)
LEFT JOIN read_articles USING (document_id)
ORDER BY document_id, position
