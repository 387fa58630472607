-- The reasons that the articles give in so many words: "because", "caused by", "triggered".
-- None is alleged, denied or asked about. `status` is reported when the reason is the word of a `speaker`.
-- needs: causes
-- param about: text = ""; Words in the sentence.
-- param top: integer = 20; The most rows.
SELECT s.date, c.cause, c.effect, s.article, s.sentence, c.status, c.speaker
FROM causes c
JOIN article_sentences s ON s.collection = c.collection AND s.sentence_id = c.sentence_id
WHERE c.collection = $collection AND c.cue IS NOT NULL AND contains(lower(s.sentence), lower($about))
QUALIFY row_number() OVER (PARTITION BY s.sentence, c.cause, c.effect ORDER BY s.date, s.sentence_id) = 1
ORDER BY s.date, s.article, s.sentence_id, c.cause_token, c.effect_token
LIMIT $top
