SELECT sentence_id, verb, traits, opener, alone, worth
FROM traits JOIN fitness USING (collection, sentence_id)
WHERE collection = $collection AND sentence_id IN $ids
