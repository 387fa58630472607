SELECT sentence_id, start_char, end_char, kind, cues, clear, first_text, later_text
FROM needs
WHERE collection = $collection AND sentence_id IN $ids
ORDER BY ALL
