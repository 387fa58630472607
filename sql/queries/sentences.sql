-- A collection's sentences in the order of the story. Copies of an article count once.
SELECT collection, sentence_id, document_id, date, position, paragraph, start_char, end_char, sentences.text, quoted, usable
FROM sentences
JOIN (SELECT DISTINCT collection, document_id, date FROM documents WHERE collection IN $collections) USING (document_id)
ORDER BY date NULLS LAST, document_id, position
