-- The sentences that repeat a chosen one, and do not support it as its article has it.
SELECT sentence_id, other_id
FROM same_facts
WHERE collection = $collection AND repeats AND NOT supports AND list_contains($ids, sentence_id)
