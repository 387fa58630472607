-- The people, organizations and places that the most articles mention, pronouns included.
-- needs: mentions
-- param type: text = ""; Only this kind: PERSON, ORG, GPE, ...
-- param top: integer = 20; The most rows.
WITH kinds AS (
    SELECT entity, entity_type AS type
    FROM entity_mentions
    WHERE collection = $collection
    GROUP BY entity, entity_type
    QUALIFY row_number() OVER (PARTITION BY entity ORDER BY entity_type IS NULL, count(*) DESC, entity_type) = 1
)
SELECT entity, type, count(DISTINCT document_id) AS articles, count(*) AS mentions,
       min(date) AS first_seen, max(date) AS last_seen
FROM entity_mentions
JOIN kinds USING (entity)
WHERE collection = $collection AND ($type = '' OR type = upper($type))
GROUP BY entity, type
ORDER BY articles DESC, mentions DESC, entity
LIMIT $top
