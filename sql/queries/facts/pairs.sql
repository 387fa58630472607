-- The sentences that may state one fact, with the part of the first that the other may tell too.
SELECT collection, sentence_id, other_id, score, start_char, end_char, repeats, supports
FROM same_facts
WHERE collection IN $collections
