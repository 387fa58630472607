SELECT collection, sentence_id, start_char, end_char, replacement, kind, from_sentence_id, from_start, from_end
FROM completions
WHERE collection IN $collections
ORDER BY ALL
