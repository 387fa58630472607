// The sentences of other articles that can follow one sentence in a coherent text, and the evidence for each.
// needs: discourse
// param sentence: text = ""; Its id, or words in it. Of those that fit, the nearest to an article's top is taken.
// param top: integer = 10; The most rows.
MATCH (s:Sentence {workspace: $workspace, collection: $collection})-[:DISCOURSE]->(n:Sentence)
WHERE n.document_id <> s.document_id
  AND ($sentence = '' OR s.id = $sentence OR toLower(s.text) CONTAINS toLower($sentence))
WITH s, count(*) AS sequels ORDER BY s.position, sequels DESC, s.id LIMIT 1
MATCH (s)-[edge:DISCOURSE]->(sequel:Sentence)<-[:CONTAINS]-(other:Document)
WHERE other.id <> s.document_id
RETURN s.text AS sentence, sequel.text AS followed_by, edge.indicators AS evidence,
       other.date AS date, other.id AS article
ORDER BY edge.weight DESC, sequel.position, date, article
LIMIT $top
