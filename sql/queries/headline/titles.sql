-- The titles of the reports of the main story, unless an article is opinion or its opening no longer stands.
WITH shaken AS (
    SELECT sentence_id FROM overtaken WHERE collection = $collection
    UNION ALL
    SELECT earlier_sentence_id FROM theme_changes WHERE collection = $collection AND relation <> 'disputes'
),
barred AS (
    SELECT document_id FROM sentences SEMI JOIN shaken USING (sentence_id) WHERE position = 0
    UNION ALL
    SELECT document_id FROM voices JOIN sentences USING (sentence_id) WHERE collection = $collection AND opinion
)
SELECT DISTINCT document_id, title, date, text
FROM documents JOIN origins USING (collection, document_id) ANTI JOIN barred USING (document_id)
WHERE collection = $collection AND on_topic AND title IS NOT NULL
ORDER BY date DESC NULLS LAST, document_id, title
