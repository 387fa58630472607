// How each article words one theme, in order of publication.
// needs: theme_nodes
// param theme: text = ""; Words in its label. The most relevant theme that has them is taken.
// param top: integer = 20; The most rows.
MATCH (t:Theme {workspace: $workspace, collection: $collection})
WHERE $theme = '' OR toLower(t.label) CONTAINS toLower($theme)
WITH t ORDER BY t.relevance DESC, t.id LIMIT 1
MATCH (d:Document)-[:CONTAINS]->(s:Sentence)-[e:EXPRESSES]->(t)
RETURN t.label AS theme, d.date AS date, d.id AS article, s.position AS position, s.text AS sentence,
    e.status AS status, e.negated AS negated
ORDER BY date, article, position
LIMIT $top
