SELECT collection, sentence_id, verb, traits, opener, alone, worth
FROM traits JOIN (FROM fitness WHERE collection IN $collections) USING (collection, sentence_id)
WHERE collection IN $collections
