-- The words that a later article has overtaken, outdated figures among them.
SELECT collection, sentence_id, start_char, end_char
FROM overtaken
WHERE collection IN $collections
ORDER BY ALL
