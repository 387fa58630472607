-- Whoever changes a read article by SQL knows the change. `incoming` has the rows' places and new ids.
INSERT INTO read_articles
SELECT DISTINCT ON (value) value, shown, added, corrected
FROM incoming JOIN documents ON documents.rowid = place JOIN read_articles USING (document_id)
WHERE value NOT IN (SELECT document_id FROM read_articles)
