-- Articles that were stored under format 1, or by hand.
SELECT rowid AS place, document_id, title, dateline, url FROM documents WHERE as_read IS NULL
