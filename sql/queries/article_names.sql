SELECT document_id, article FROM articles WHERE collection = $collection
