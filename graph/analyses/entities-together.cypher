// People, organizations and places that occur in the same sentences.
// needs: discourse
// param entity: text = ""; Words in the name of either.
// param type: text = ""; Only pairs of this kind: PERSON, ORG, GPE, ...
// param top: integer = 15; The most rows.
MATCH (a:Entity {workspace: $workspace, collection: $collection})<-[:MENTIONS]-(s:Sentence)-[:MENTIONS]->(b:Entity)
WHERE a.name < b.name
  AND ($entity = '' OR toLower(a.name) CONTAINS toLower($entity) OR toLower(b.name) CONTAINS toLower($entity))
  AND ($type = '' OR (a.type = toUpper($type) AND b.type = toUpper($type)))
WITH a.name AS entity, b.name AS other, s.document_id AS document, count(*) AS shared, min(s.text) AS example
RETURN entity, other, count(*) AS articles, sum(shared) AS sentences, min(example) AS sentence
ORDER BY articles DESC, sentences DESC, entity, other
LIMIT $top
