-- The stories with an article that the reader has yet to hear of, or with none that they have.
SELECT collection
FROM documents LEFT JOIN read_articles USING (document_id)
GROUP BY collection
HAVING bool_or(shown IS NULL OR len(added) + len(corrected) > 0) OR NOT bool_or(shown)
ORDER BY collection
