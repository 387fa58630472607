-- The part of each candidate that another may tell too.
SELECT sentence_id, other_id, score, start_char, end_char
FROM same_facts
WHERE collection = $collection AND sentence_id IN $ids AND other_id IN $ids
