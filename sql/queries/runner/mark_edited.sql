INSERT INTO manual_edits
SELECT DISTINCT collection, $store::VARCHAR FROM documents
EXCEPT SELECT collection, store FROM manual_edits
