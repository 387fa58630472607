-- The words of the candidates that a later article has overtaken, outdated figures among them.
SELECT sentence_id, start_char, end_char
FROM overtaken
WHERE collection = $collection AND sentence_id IN $ids
ORDER BY ALL
