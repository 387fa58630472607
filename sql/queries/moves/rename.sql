-- Give files their new names. What was already read under a new name yields to that, or it would be stored twice.
DELETE FROM documents USING incoming, documents AS twin
WHERE documents.source = incoming.old AND twin.source = incoming.new
    AND (twin.collection, twin.as_read) = (documents.collection, documents.as_read);
UPDATE files SET digest = NULL FROM incoming
WHERE source = incoming.new AND incoming.old IN (SELECT source FROM documents);
DELETE FROM files USING incoming, files AS twin
WHERE files.source = incoming.old AND twin.source = incoming.new AND twin.collection = files.collection;
UPDATE documents SET source = incoming.new FROM incoming WHERE source = incoming.old;
UPDATE files SET source = incoming.new FROM incoming WHERE source = incoming.old;
UPDATE old_versions SET source = incoming.new FROM incoming WHERE source = incoming.old;
UPDATE skips SET source = incoming.new FROM incoming WHERE source = incoming.old;
