-- What was denied, refused or rejected, and by whom.
-- needs: stances
-- param who: text = ""; Words in the name of who denied it.
-- param top: integer = 20; The most rows.
SELECT date, who, "action", whom AS what, article, sentence, status, speaker
FROM events
WHERE collection = $collection AND NOT negated AND status IN ('asserted', 'reported') AND who IS NOT NULL
  AND whom IS NOT NULL
  AND "action" IN ('deny', 'refuse', 'reject', 'dispute', 'rule out', 'contradict')
  AND contains(lower(who), lower($who))
QUALIFY row_number() OVER (PARTITION BY sentence ORDER BY date, predicate_id) = 1
ORDER BY date, article, predicate_id
LIMIT $top
