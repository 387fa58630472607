// People, organizations and places that occur in the same sentences.
// needs: sentence_nodes
// param entity: text = ""; Words in the name of either.
// param type: text = ""; Only pairs of this kind: PERSON, ORG, GPE, ...
// param top: integer = 15; The most rows.
MATCH (a:Entity {workspace: $workspace, collection: $collection})<-[:MENTIONS]-(s:Sentence)-[:MENTIONS]->(b:Entity)
WHERE (a.name < b.name OR (a.name = b.name AND a.id < b.id))
  AND ($entity = '' OR toLower(a.name) CONTAINS toLower($entity) OR toLower(b.name) CONTAINS toLower($entity))
  AND ($type = '' OR (a.type = toUpper($type) AND b.type = toUpper($type)))
// By id, since namesakes share a name.
WITH a.id AS one, b.id AS two, a.name AS entity, b.name AS other, s.document_id AS document,
     count(*) AS shared, min(s.text) AS example
WITH one, two, entity, other, count(*) AS articles, sum(shared) AS sentences, min(example) AS sentence
RETURN entity, other, articles, sentences, sentence
ORDER BY articles DESC, sentences DESC, entity, other, sentence
LIMIT $top
