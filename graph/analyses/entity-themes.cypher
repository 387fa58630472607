// What the story says where it mentions one person, organization or place.
// needs: theme_nodes
// param entity: text = ""; Words in its name. The most mentioned entity that has them is taken.
// param top: integer = 10; The most rows.
MATCH (:Sentence)-[:MENTIONS]->(e:Entity {workspace: $workspace, collection: $collection})
WHERE $entity = '' OR toLower(e.name) CONTAINS toLower($entity)
WITH e, count(*) AS mentions ORDER BY mentions DESC, e.id LIMIT 1
MATCH (e)<-[:MENTIONS]-(s:Sentence)-[:EXPRESSES]->(t:Theme)
WITH DISTINCT e.name AS entity, t.id AS id, t.label AS theme, t.relevance AS weight, s.document_id AS document
WITH entity, id, theme, round(weight, 3) AS relevance, count(*) AS articles
RETURN entity, theme, articles, relevance
ORDER BY articles DESC, relevance DESC, theme
LIMIT $top
