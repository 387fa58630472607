-- Who did what to whom, by how many independent articles say so.
-- Wordings with the same doer, verb and head noun count together, and the first is shown.
-- Mere saying, being and having are left out.
-- needs: roles, mentions, origins
-- param who: text = ""; Words in the doer's name.
-- param action: text = ""; A verb in its dictionary form, such as arrest.
-- param whom: text = ""; Words in the name of who or what it was done to.
-- param top: integer = 20; The most rows.
WITH deeds AS (
    SELECT e.*, concat_ws(' ', e.modal, CASE WHEN e.negated THEN 'not' END, e."action") AS did,
           coalesce(m.entity, patient.lemma) AS patient
    FROM events e
    JOIN arguments patient ON patient.predicate_id = e.predicate_id AND patient.role = 'ARG1'
    JOIN tokens head ON head.sentence_id = patient.sentence_id AND head.position = patient.head
    LEFT JOIN mentions m ON m.sentence_id = patient.sentence_id AND m.head = patient.head
    WHERE e.collection = $collection AND head.pos NOT IN ('VERB', 'AUX', 'ADJ')
      AND contains(lower(e.who), lower($who)) AND contains(lower(e.whom), lower($whom))
      AND (e."action" = lower($action) OR $action = '' AND e."action" NOT IN ('say', 'tell', 'be', 'have', 'do'))
      AND ($who <> '' OR lower(e.who) NOT IN ('i', 'we', 'you', 'he', 'she', 'it', 'they', 'that', 'this'))
)
SELECT first(who ORDER BY date, predicate_id) AS who, did AS "action", first(whom ORDER BY date, predicate_id) AS whom,
       count(DISTINCT origin_id) AS articles, min(date) AS first_reported,
       first(sentence ORDER BY date, predicate_id) AS sentence
FROM deeds
GROUP BY regexp_replace(lower(deeds.who), '^(the|an?) ', ''), did, patient
ORDER BY articles DESC, min(CAST(regexp_extract(sentence_id, '\d+$') AS INTEGER)), first_reported, min(predicate_id)
LIMIT $top
