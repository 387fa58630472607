-- The names that say most about a collection: those that are often used, and that stand early in many articles.
WITH uses AS (
    SELECT entity, document_id, count(*) AS times, min(position) AS first
    FROM mentions JOIN sentences USING (document_id, sentence_id)
    WHERE document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
      AND kind = 'name' AND entity IS NOT NULL AND length(entity) <= 40
      AND entity_type IN ('PERSON', 'ORG', 'GPE', 'LOC', 'FAC', 'EVENT', 'PRODUCT')
    GROUP BY ALL
)
SELECT entity
FROM uses
GROUP BY entity
ORDER BY round(sum(sqrt(times / (1 + first))), 6) DESC, entity
LIMIT 10
