-- Tolls, prices and counts that changed or that sources disagree on, day by day.
-- needs: figures
-- param measure: text = ""; Words in the measure, such as dead or missing.
-- param top: integer = 50; The most rows.
WITH reports AS (
    SELECT *, count(*) OVER same AS reports
    FROM reported_figures
    WHERE collection = $collection AND stance = 'report' AND contains(lower(measure), lower($measure))
    WINDOW same AS (PARTITION BY measure)
    QUALIFY bool_or(outdated OR disputed) OVER same
)
SELECT measure, date, value, first(figure ORDER BY article, sentence_id, figure) AS figure,
       concat_ws(', ', CASE WHEN bool_or(latest) THEN 'latest' WHEN bool_or(outdated) THEN 'outdated' END,
                 CASE WHEN bool_or(disputed) THEN 'disputed' END) AS status,
       count(DISTINCT document_id) AS articles, min(article) AS article,
       first(sentence ORDER BY article, sentence_id) AS sentence
FROM reports
GROUP BY measure, reports.reports, date, value
ORDER BY reports.reports DESC, measure, date, value
LIMIT $top
