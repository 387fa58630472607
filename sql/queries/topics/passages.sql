-- Each sentence's paragraph or, in a document that has only one, its TextTiling segment.
SELECT
    sentence_id,
    CASE WHEN max(paragraph) OVER (PARTITION BY document_id) > 0 THEN paragraph ELSE coalesce(segment, 0) END AS passage
FROM sentences
LEFT JOIN segments USING (document_id, sentence_id)
WHERE document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
