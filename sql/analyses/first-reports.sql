-- Who had it first: the earliest article to state each main theme that another source also has.
-- Articles are dated by the day, so `same_day` counts the other sources that had it as early.
-- needs: theme_selection, origins
-- param top: integer = 20; The most rows.
WITH stated AS (
    SELECT *, min(date) OVER (PARTITION BY theme_id) AS first_day FROM theme_sentences WHERE collection = $collection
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
