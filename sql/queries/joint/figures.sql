SELECT sentence_id, start_char, end_char, measure, outdated
FROM figures
WHERE collection = $collection AND sentence_id IN $ids
ORDER BY ALL
