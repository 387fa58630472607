DELETE FROM documents USING incoming
WHERE documents.collection = incoming.collection
    AND documents.source = incoming.source
    AND documents.document_id = incoming.document_id
