-- The people, organizations and places that the most articles mention, pronouns included. Namesakes have a row each.
-- needs: identities
-- param type: text = ""; Only this kind: PERSON, ORG, GPE, ...
-- param top: integer = 20; The most rows.
SELECT entity, entity_type AS type, count(DISTINCT document_id) AS articles, count(*) AS mentions,
       min(date) AS first_seen, max(date) AS last_seen, description
FROM entity_mentions
JOIN (SELECT collection, entity_id, description FROM entity_profiles) USING (collection, entity_id)
WHERE collection = $collection AND ($type = '' OR entity_type = upper($type))
GROUP BY entity_id, entity, entity_type, description
ORDER BY articles DESC, mentions DESC, entity, entity_id
LIMIT $top
