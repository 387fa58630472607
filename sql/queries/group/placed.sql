-- The articles of every story: a collection that holds a file which was meant for no named one.
SELECT text, source, "row", title, date, dateline, url, collection
FROM documents
WHERE collection IN (SELECT collection FROM files WHERE target = $unsorted)
ORDER BY collection, source, "row"
