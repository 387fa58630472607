-- What their files now say about unchanged articles. Setting a map gives a row a new rowid, so this runs last.
UPDATE documents
SET outlet = incoming.outlet, author = incoming.author, fields = incoming.fields,
    details_as_read = incoming.details_as_read
FROM incoming
WHERE documents.collection = incoming.collection AND documents.source = incoming.source
    AND documents.as_read = incoming.as_read AND documents."row" IS NOT DISTINCT FROM incoming."row"
