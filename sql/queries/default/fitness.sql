SELECT collection, sentence_id, lemma AS verb, opener, alone, worth, current
FROM fitness LEFT JOIN assertions USING (sentence_id)
WHERE collection IN $collections
