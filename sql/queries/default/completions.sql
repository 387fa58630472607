SELECT sentence_id, start_char, end_char, replacement, kind, from_sentence_id, from_start, from_end
FROM completions
WHERE collection = $collection AND sentence_id IN $ids
ORDER BY ALL
