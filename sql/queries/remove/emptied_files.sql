DELETE FROM files
WHERE NOT EXISTS (FROM documents WHERE documents.collection = files.collection AND documents.source = files.source)
