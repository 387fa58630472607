-- When and where each of some themes happened, and the sentence that its label is taken from.
SELECT theme_id, "time", place, sentences.text AS sentence, status, speaker
FROM theme_clusters LEFT JOIN sentences USING (sentence_id)
WHERE collection = $collection AND list_contains($themes, theme_id)
