SELECT sentence_id, claim FROM claims
WHERE collection = $collection AND sentence_id IN (SELECT unnest($ids::VARCHAR[]))
