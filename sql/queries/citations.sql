-- Where each document of a collection came from. Of identical copies, the first by name is cited.
SELECT DISTINCT ON (document_id) document_id, source, "row", title, date, url
FROM documents
WHERE collection = $collection
ORDER BY document_id, source, "row"
