DELETE FROM read_articles WHERE document_id NOT IN (SELECT document_id FROM documents)
