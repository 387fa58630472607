-- The reasons that the articles give in so many words: "because", "caused by", "triggered".
-- A verb in square brackets is in its dictionary form.
-- needs: stances
-- param about: text = ""; Words in the sentence.
-- param top: integer = 20; The most rows.
WITH stated AS (
    SELECT e.who AS cause, e.whom AS effect, e.*
    FROM events e
    WHERE e.collection = $collection AND NOT e.negated AND e.who IS NOT NULL AND e.whom IS NOT NULL
      AND e.status IN ('asserted', 'reported')
      AND e."action" IN ('cause', 'trigger', 'spark', 'prompt', 'provoke', 'set off')
    UNION ALL
    SELECT reason.text,
           concat_ws(' ', coalesce(e.who, e.whom), e.modal, CASE WHEN e.negated THEN 'not' END, '[' || e."action" || ']',
                     CASE WHEN e.who IS NULL THEN e.other
                          WHEN regexp_matches(e.whom, '^(to|that) ') THEN concat_ws(' ', e.other, e.whom)
                          ELSE concat_ws(' ', e.whom, e.other) END),
           e.*
    FROM events e
    JOIN arguments reason ON reason.predicate_id = e.predicate_id AND reason.role = 'ARGM-CAU' AND reason.lemma <> 'why'
    WHERE e.collection = $collection
)
SELECT date, cause, effect, article, sentence
FROM stated
WHERE contains(lower(sentence), lower($about))
QUALIFY row_number() OVER (PARTITION BY sentence ORDER BY date, predicate_id, cause) = 1
ORDER BY date, article, predicate_id
LIMIT $top
