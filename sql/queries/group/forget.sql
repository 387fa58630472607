-- An article's words go when it does, and when its title is changed.
DELETE FROM article_words
WHERE NOT EXISTS (
    FROM documents
    WHERE documents.document_id = article_words.document_id AND documents.title IS NOT DISTINCT FROM article_words.title
)
