-- What the story model says of each candidate as a whole.
WITH own AS (
    SELECT sentence_id, document_id, quoted FROM sentences
    SEMI JOIN (SELECT document_id FROM documents WHERE collection = $collection) USING (document_id)
    WHERE sentence_id IN $ids
),
days AS (
    SELECT sentence_id, bool_or(relative AND unit = 'day') AS of_its_day, bool_or(NOT relative OR unit = 'year') AS of_old
    FROM times SEMI JOIN own USING (document_id, sentence_id)
    GROUP BY sentence_id
)
SELECT sentence_id, opener, alone, worth, lemma, quoted, status,
    coalesce(of_its_day, false) AS of_its_day, coalesce(of_old, false) AS of_old,
    sentence_id IN (
        SELECT earlier_sentence_id FROM theme_changes WHERE collection = $collection AND kind <> 'figure'
    ) AS overtaken
FROM own
LEFT JOIN (FROM fitness WHERE collection = $collection) USING (sentence_id)
LEFT JOIN (SELECT sentence_id, status FROM voices WHERE collection = $collection) USING (sentence_id)
LEFT JOIN (FROM assertions SEMI JOIN own USING (document_id, sentence_id)) USING (sentence_id)
LEFT JOIN days USING (sentence_id)
