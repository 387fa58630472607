-- Who had it first: the earliest article to state each main theme that another source also has.
-- Articles are dated by the day, so `same_day` counts the other sources that had it as early.
-- needs: theme_relevance, origins
-- param top: integer = 20; The most rows.
WITH told AS (
    -- Of an event that happened, a demand, a forecast or a denial is no report.
    SELECT theme_id, sentence_id, bool_or(status IN ('asserted', 'reported') AND NOT negated) AS happened
    FROM theme_members
    LEFT JOIN stances USING (collection, sentence_id, token)
    WHERE collection = $collection
    GROUP BY theme_id, sentence_id
    QUALIFY happened OR bool_or(happened) OVER (PARTITION BY theme_id) IS NOT TRUE
), stated AS (
    SELECT *, min(date) OVER (PARTITION BY theme_id) AS first_day
    FROM theme_sentences
    SEMI JOIN told USING (theme_id, sentence_id)
    WHERE collection = $collection
)
SELECT theme, first_day AS first_reported, first(article ORDER BY date, article) AS article,
       count(DISTINCT origin_id) FILTER (date = first_day) - 1 AS same_day,
       count(DISTINCT origin_id) FILTER (date > first_day) AS later,
       first(sentence ORDER BY date, article, position, sentence_id) AS sentence
FROM stated
WHERE first_day IS NOT NULL
GROUP BY theme_id, theme, relevance, first_day
HAVING count(DISTINCT origin_id) > 1
ORDER BY relevance DESC, theme_id
LIMIT $top
