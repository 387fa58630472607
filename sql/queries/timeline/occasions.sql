-- In "Ten people died on Monday when a train derailed", the clause after "when" tells the event without its toll.
-- `end_char` is where it starts. It has a subject of its own, no pronoun that looks back, and keeps any attribution.
WITH words AS (
    SELECT tokens.*, token AS dated
    FROM tokens JOIN event_days USING (sentence_id)
    WHERE collection = $collection AND basis = 'stated'
)
SELECT link.sentence_id, min(link.start_char + len(link.text) + 1) AS end_char
FROM words AS link
JOIN words AS verb ON verb.sentence_id = link.sentence_id AND verb.position = link.head
JOIN words AS above ON above.sentence_id = link.sentence_id AND above.position = verb.head
WHERE link.text = 'when' AND verb.dep = 'advcl' AND above.position < link.position
    AND link.dated = if(above.dep = 'conj', above.head, above.position)
    AND verb.tag IN ('VBD', 'VBN')
    AND EXISTS (
        FROM words
        WHERE sentence_id = link.sentence_id AND head = verb.position AND dep LIKE 'nsubj%' AND tag LIKE 'NN%'
    )
    AND NOT EXISTS (
        FROM words
        WHERE sentence_id = link.sentence_id AND CASE
            WHEN position < link.position THEN (dep = 'ROOT' AND position <> dated) OR lemma IN ('accord', 'allegedly', 'reportedly')
            WHEN head = dated AND dep = 'conj' THEN true
            ELSE tag LIKE 'PRP%' AND (position < verb.position OR lower(text) NOT IN ('it', 'its'))
        END
    )
GROUP BY ALL
