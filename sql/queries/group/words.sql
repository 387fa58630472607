SELECT document_id, terms, weights, is_name FROM article_words
