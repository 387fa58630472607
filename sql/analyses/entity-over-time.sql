-- One person, organization or place day by day: how often it is mentioned, and the day's leading sentence on it.
-- needs: mentions
-- param entity: text = ""; Words in its name. The most mentioned entity that has them is taken.
WITH chosen AS (
    SELECT entity
    FROM entity_mentions
    WHERE collection = $collection AND contains(lower(entity), lower($entity))
    GROUP BY entity
    ORDER BY lower(entity) = lower($entity) DESC, count(*) DESC, entity
    LIMIT 1
)
SELECT c.entity, m.date, count(DISTINCT m.document_id) AS articles, count(*) AS mentions,
       first(m.sentence ORDER BY m.kind <> 'name', m.position, m.sentence_id) AS sentence
FROM entity_mentions m
-- Some articles give a person's surname alone.
JOIN chosen c ON m.entity = c.entity OR (m.entity_type = 'PERSON' AND ends_with(c.entity, ' ' || m.entity))
WHERE m.collection = $collection
GROUP BY c.entity, m.date
ORDER BY m.date
