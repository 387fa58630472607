-- Where each document of a collection came from. Of identical copies, the first by name is cited.
SELECT DISTINCT ON (collection, document_id) collection, document_id, source, "row", title, date, url, outlet
FROM (FROM documents UNION ALL BY NAME SELECT NULL::VARCHAR AS outlet WHERE false)  -- which format 1 lacks
WHERE collection IN $collections
ORDER BY document_id, source, "row"
