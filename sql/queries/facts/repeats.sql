SELECT sentence_id, other_id FROM same_facts
WHERE collection = $collection AND repeats AND sentence_id < other_id
