-- The selected themes that happened on a known day, the most relevant first, each with a sentence that gives the day.
-- The day must come from two statements or from a third of them. What is told in the present tense is no event.
WITH present AS (
    SELECT theme_id
    FROM theme_members
    JOIN tokens USING (sentence_id)
    WHERE collection = $collection AND tokens.position = theme_members.token
    GROUP BY theme_id
    HAVING avg((tag IN ('VBP', 'VBZ'))::INTEGER) >= 0.5
)
SELECT first_day AS day, label, arg_min(members.sentence_id, (sentences.position, members.sentence_id)) AS sentence_id
FROM theme_clusters AS themes
JOIN theme_selection USING (collection, theme_id)
JOIN theme_members AS members USING (collection, theme_id)
JOIN times ON times.sentence_id = members.sentence_id AND times.value = themes."time"
JOIN sentences ON sentences.sentence_id = members.sentence_id
WHERE collection = $collection AND selected AND substantive AND unit = 'day' AND document_count > 1
  AND theme_id NOT IN (FROM present)
GROUP BY theme_id, first_day, label, frequency, relevance
HAVING count(DISTINCT members.sentence_id) >= least(2, frequency / 3)
ORDER BY relevance DESC, theme_id
