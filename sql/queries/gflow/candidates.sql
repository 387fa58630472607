-- The sentences that a summary may show, with their salience, in the order of the story.
SELECT sentence_id, sentences.text, sentences.position, salience.salience, words
FROM salience
JOIN sentences USING (sentence_id)
JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
WHERE collection = $collection AND usable
ORDER BY date NULLS LAST, document_id, sentences.position
