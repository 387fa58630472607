// Which source covers which theme: for each main theme and each article, how many sentences mention it.
// A row with 0 is an article that leaves the theme out. `as_fact` omits demands, allegations and denials.
// needs: theme_nodes
// param themes: integer = 5; How many of the most relevant themes.
// param top: integer = 200; The most rows.
MATCH (t:Theme {workspace: $workspace, collection: $collection})
WITH t ORDER BY t.relevance DESC, t.id LIMIT $themes
MATCH (d:Document {workspace: $workspace, collection: $collection})
OPTIONAL MATCH (d)-[:CONTAINS]->(s:Sentence)-[e:EXPRESSES]->(t)
WITH t.id AS id, t.relevance AS relevance, t.label AS theme, d.date AS date, d.id AS article, count(s.id) AS sentences,
    count(CASE WHEN e.status IN ['asserted', 'reported'] AND NOT e.negated THEN 1 END) AS as_fact
RETURN theme, date, article, sentences, as_fact
ORDER BY relevance DESC, id, date, article
LIMIT $top
