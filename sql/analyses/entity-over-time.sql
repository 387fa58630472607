-- One person, organization or place day by day: how often it is mentioned, and the day's leading sentence on it.
-- needs: identities
-- param entity: text = ""; Words in any of its names. The most mentioned entity that has them is taken.
WITH chosen AS (
    SELECT entity_id
    FROM entity_mentions
    WHERE collection = $collection
    GROUP BY entity_id, entity
    HAVING bool_or(contains(lower(entity), lower($entity)) OR (kind = 'name' AND lower(mention) = lower($entity)))
    ORDER BY bool_or(lower($entity) IN (lower(entity), lower(mention))) DESC, count(*) DESC, entity_id
    LIMIT 1
)
SELECT entity, date, count(DISTINCT document_id) AS articles, count(*) AS mentions,
       first(sentence ORDER BY kind <> 'name', position, sentence_id) AS sentence
FROM entity_mentions
JOIN chosen USING (entity_id)
WHERE collection = $collection
GROUP BY entity, date
ORDER BY date
