SELECT collection, sentence_id, start_char, end_char, kind, cues, clear, first_text, later_text
FROM needs
WHERE collection IN $collections
ORDER BY ALL
