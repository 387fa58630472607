// The sentences whose fact the most other articles repeat, each at its first telling.
// Sentences of under 50 characters are left out: they match too easily.
// needs: theme_nodes
// param top: integer = 10; The most rows.
MATCH (d:Document {workspace: $workspace, collection: $collection})-[:CONTAINS]->(s:Sentence)
WHERE size(s.text) >= 50
MATCH (s)-[:REDUNDANT]-(again:Sentence)<-[:CONTAINS]-(other:Document)
WHERE other.id <> d.id AND size(again.text) >= 50
WITH d.date AS date, d.id AS article, s.id AS id, s.text AS sentence, other.id AS repeater, min(again.text) AS wording,
     max(CASE WHEN other.date < d.date THEN 1 WHEN other.date > d.date THEN 0 WHEN other.id < d.id THEN 1 ELSE 0 END)
     AS earlier
WITH date, article, id, sentence, count(*) AS repeated_in, max(earlier) AS told_before, min(wording) AS repeated_as
WHERE told_before = 0
RETURN repeated_in, date, article, sentence, repeated_as
ORDER BY repeated_in DESC, date, id
LIMIT $top
