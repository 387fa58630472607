-- The words and phrases that set the story apart from news in general.
-- needs: signatures
-- param min_words: integer = 1; The fewest words in a term; 2 gives only phrases.
-- param top: integer = 20; The most rows.
SELECT term, round(weight, 1) AS weight, count AS uses, document_count AS articles
FROM signatures
WHERE collection = $collection AND length >= $min_words
ORDER BY rank
LIMIT $top
