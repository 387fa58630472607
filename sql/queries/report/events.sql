-- The selected themes that happened on a known day, the most relevant first, each with a sentence that gives the day.
-- One statement's date is trusted only if it is a third of the theme's statements.
SELECT first_day AS day, label, arg_min(members.sentence_id, (in_article, members.sentence_id)) AS sentence_id
FROM theme_clusters AS themes
JOIN theme_selection USING (collection, theme_id)
JOIN theme_members AS members USING (collection, theme_id)
JOIN times ON times.sentence_id = members.sentence_id AND times.value = themes."time"
JOIN (SELECT sentence_id AS id, position AS in_article FROM sentences) ON id = members.sentence_id
WHERE collection = $collection AND selected AND substantive AND unit = 'day' AND document_count > 1
GROUP BY theme_id, first_day, label, frequency, relevance
HAVING count(DISTINCT members.sentence_id) >= least(2, frequency / 3)
ORDER BY relevance DESC, theme_id
