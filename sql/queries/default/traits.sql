SELECT collection, sentence_id, verb, traits, opener, alone, worth
FROM traits JOIN fitness USING (collection, sentence_id)
WHERE collection IN $collections
