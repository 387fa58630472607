-- The candidates that tell, as their article's news, a development or a correction that still stands.
SELECT DISTINCT sentence_id, theme_changes.start_char, kind
FROM theme_changes JOIN sentences USING (sentence_id)
WHERE collection = $collection AND sentence_id IN $ids AND stands AND position < 3
  AND kind NOT IN ('figure', 'denial', 'outcome')
ORDER BY ALL
