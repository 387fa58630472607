-- For each sentence of a labelled segment, the rank of that label.
SELECT sentence_id, rank
FROM segment_labels
JOIN segments USING (document_id, segment)
WHERE collection = $collection
