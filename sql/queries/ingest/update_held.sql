-- Where unchanged articles now stand. Their other columns stay, with whatever a user did to them.
UPDATE documents
SET collection = incoming.collection, source = incoming.source, "row" = incoming."row",
    given_id = incoming.given_id, dropped = incoming.dropped
FROM incoming
WHERE documents.rowid = incoming.place
