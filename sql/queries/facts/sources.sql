-- Whose word each sentence is. Copies of one article are one source, and so are the articles that reuse a sentence.
SELECT collection, sentence_id, told.origin_id, article.origin_id AS article_id, document_id <> told.origin_id AS reused,
    on_topic, claims.start_char
FROM sentence_origins told
JOIN sentences USING (sentence_id)
JOIN (FROM origins WHERE collection IN $collections) article USING (collection, document_id)
LEFT JOIN (FROM claims WHERE collection IN $collections) claims USING (collection, sentence_id)
WHERE collection IN $collections
