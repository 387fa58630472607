-- Who did what to whom, by how many independent articles say so.
-- Wordings with the same doer, verb and head noun count together, and the firmest is shown.
-- The action says "reportedly" or "allegedly" where it is somebody's word. What is denied, asked, supposed or opined is
-- left out, and so is a verb that says nothing true without the rest of its sentence.
-- needs: stances, sentence_origins
-- param who: text = ""; Words in the doer's name.
-- param action: text = ""; A verb in its dictionary form, such as arrest.
-- param whom: text = ""; Words in the name of who or what it was done to.
-- param top: integer = 20; The most rows.
WITH deeds AS (
    SELECT e.*, concat_ws(' ', e.modal, CASE WHEN e.negated THEN 'not' END, e."action") AS did,
           coalesce(m.entity_id, patient.lemma) AS patient, report.origin_id AS report_id,
           (e.status <> 'asserted', e.date, e.predicate_id) AS firmness
    FROM events e
    JOIN sentence_origins report ON report.collection = e.collection AND report.sentence_id = e.sentence_id
    JOIN predicates p ON p.predicate_id = e.predicate_id
    JOIN tokens verb ON verb.sentence_id = p.sentence_id AND verb.position = p.token
    JOIN arguments patient ON patient.predicate_id = e.predicate_id AND patient.role = 'ARG1'
    LEFT JOIN identities m ON m.collection = e.collection AND m.mention_id = concat(e.sentence_id, '-', patient.head)
    WHERE e.collection = $collection AND e.status IN ('asserted', 'reported', 'alleged', 'future')
      AND contains(lower(e.who), lower($who)) AND contains(lower(e.whom), lower($whom))
      AND e.clear AND (e.speaker IS NOT NULL OR NOT verb.quoted)
      AND lower($action) IN ('', e."action")
)
SELECT first(who ORDER BY firmness) AS who, first(did ORDER BY firmness) AS "action",
       first(whom ORDER BY firmness) AS whom, count(DISTINCT report_id) AS articles, min(date) AS first_reported,
       first(sentence ORDER BY firmness) AS sentence, first(status ORDER BY firmness) AS status,
       first(speaker ORDER BY firmness) AS speaker
FROM deeds
GROUP BY regexp_replace(lower(deeds.who), '^(the|an?) ', ''), deeds."action", negated, patient,
         replace(deeds.status, 'reported', 'asserted')
ORDER BY articles DESC, min(CAST(regexp_extract(sentence_id, '\d+$') AS INTEGER)), first_reported, min(predicate_id)
LIMIT $top
