// The shortest coherent way from one sentence to another, in at most three steps, with the evidence for each step.
// Among equally short ways the strongest is taken. There are no rows when there is no such way.
// needs: discourse
// param from: text = ""; The first sentence's id, or words in it. Of those that fit, the nearest to an article's top is taken.
// param to: text = ""; The same for the last. Of those that fit, the first in the latest article is taken.
MATCH (a:Sentence {workspace: $workspace, collection: $collection})-[:DISCOURSE]->(:Sentence)
WHERE $from = '' OR a.id = $from OR toLower(a.text) CONTAINS toLower($from)
WITH a, count(*) AS sequels ORDER BY a.position, sequels DESC, a.id LIMIT 1
MATCH (d:Document {workspace: $workspace, collection: $collection})-[:CONTAINS]->(b:Sentence)
WHERE b.id <> a.id AND ($to = '' OR b.id = $to OR toLower(b.text) CONTAINS toLower($to))
WITH a, b, d.date AS day ORDER BY day IS NULL, day DESC, b.position, b.id LIMIT 1
// The best way of each length is found in turn, since the engines share no syntax for shortest paths.
OPTIONAL MATCH (a)-[direct:DISCOURSE]->(b)
WITH a, b, direct.weight AS one
OPTIONAL MATCH (a)-[e1:DISCOURSE]->(m:Sentence)-[e2:DISCOURSE]->(b)
WITH a, b, one, m.id AS middle, e1.weight + e2.weight AS two ORDER BY two DESC, middle LIMIT 1
OPTIONAL MATCH (a)-[f1:DISCOURSE]->(x:Sentence)-[f2:DISCOURSE]->(y:Sentence)-[f3:DISCOURSE]->(b)
WITH a.id AS origin, b.id AS goal, one, two, middle, x.id AS second, y.id AS third,
     f1.weight + f2.weight + f3.weight AS three
ORDER BY three DESC, second, third LIMIT 1
WITH origin, goal, CASE WHEN two IS NULL THEN second ELSE middle END AS second, third,
     CASE WHEN one IS NOT NULL THEN 1 WHEN two IS NOT NULL THEN 2 WHEN three IS NOT NULL THEN 3 ELSE -1 END AS steps
UNWIND [0, 1, 2, 3] AS step
WITH step, steps, CASE WHEN step = 0 THEN origin WHEN step = steps THEN goal WHEN step = 1 THEN second ELSE third END AS here,
     CASE WHEN step = 0 THEN '' WHEN step = 1 THEN origin WHEN step = 2 THEN second ELSE third END AS before
WHERE step <= steps
MATCH (o:Document)-[:CONTAINS]->(s:Sentence {workspace: $workspace, collection: $collection})
WHERE s.id = here
OPTIONAL MATCH (p:Sentence)-[edge:DISCOURSE]->(s)
WHERE p.id = before
RETURN step, o.date AS date, o.id AS article, s.text AS sentence, edge.indicators AS evidence
ORDER BY step
LIMIT 4
