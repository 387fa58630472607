// The themes that are told together with one theme, the closest first.
// needs: themes
// param theme: text = ""; Words in its label. The most relevant theme that has them is taken.
// param top: integer = 10; The most rows.
MATCH (t:Theme {workspace: $workspace, collection: $collection})
WHERE $theme = '' OR toLower(t.label) CONTAINS toLower($theme)
WITH t ORDER BY t.relevance DESC, t.id LIMIT 1
MATCH (t)-[tie:COHESION]->(other:Theme)
RETURN t.label AS theme, other.label AS told_with, round(tie.weight, 3) AS closeness, other.document_count AS articles
ORDER BY closeness DESC, articles DESC, told_with
LIMIT $top
