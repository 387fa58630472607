-- How many of a collection's articles have a date.
SELECT count(DISTINCT document_id) FILTER (date IS NOT NULL) FROM documents WHERE collection = $collection
