-- What their files now say about unchanged articles.
UPDATE documents
SET outlet = incoming.outlet, author = incoming.author, fields = incoming.fields,
    details_as_read = incoming.details_as_read
FROM incoming
WHERE documents.rowid = incoming.place
