DELETE FROM {table} USING incoming
WHERE {table}.collection = incoming.collection AND {table}.source = incoming.source
