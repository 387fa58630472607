-- The story's events by the day on which they happened, not the day on which they were reported.
-- An event is a theme whose statements give it a day. The most relevant are kept, and then put in order.
-- needs: theme_selection
-- param per_day: integer = 2; The most events for a day.
-- param top: integer = 30; The most rows.
WITH dated AS (
    SELECT CAST("time" AS DATE) AS day, *
    FROM themes
    WHERE collection = $collection AND regexp_full_match("time", '\d{4}-\d\d-\d\d')
    QUALIFY row_number() OVER (PARTITION BY "time", sentence ORDER BY relevance DESC, theme_id) = 1
), kept AS (
    SELECT *, row_number() OVER (PARTITION BY day ORDER BY relevance DESC, theme_id) AS place_in_day
    FROM dated
    QUALIFY place_in_day <= $per_day
    ORDER BY place_in_day, relevance DESC, theme_id
    LIMIT $top
)
SELECT day, theme AS event, articles, article, sentence FROM kept ORDER BY day, place_in_day
