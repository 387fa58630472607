-- An article that was removed or replaced meanwhile is not marked. One that was ever shown stays so.
CREATE OR REPLACE TEMP TABLE marked AS
SELECT document_id, bool_or(shown) AS shown
FROM (FROM incoming UNION ALL SELECT document_id, shown FROM read_articles SEMI JOIN incoming USING (document_id))
SEMI JOIN documents USING (document_id)
GROUP BY document_id;
DELETE FROM read_articles WHERE document_id IN (SELECT document_id FROM marked);
INSERT INTO read_articles SELECT document_id, shown, [], [] FROM marked ORDER BY document_id;
DROP TABLE marked;
