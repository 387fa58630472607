-- Direct quotations by speaker, the most quoted speaker first.
-- needs: stances
-- param speaker: text = ""; Words in the speaker's name.
-- param about: text = ""; Words in the sentence.
-- param top: integer = 30; The most rows.
WITH said AS (
    SELECT *
    FROM quotations
    WHERE collection = $collection
      AND contains(lower(speaker), lower($speaker)) AND contains(lower(sentence), lower($about))
      AND lower(speaker) NOT IN ('i', 'we', 'you', 'he', 'she', 'it', 'they')
    QUALIFY row_number() OVER (PARTITION BY speaker, sentence ORDER BY date, sentence_id) = 1
)
SELECT speaker, date, article, sentence
FROM said
ORDER BY count(*) OVER (PARTITION BY speaker) DESC, speaker, date, article, position, sentence_id
LIMIT $top
