// Themes that the articles set against each other, with a sentence that shows it.
// needs: themes
// param about: text = ""; Words in either theme.
// param top: integer = 10; The most rows.
MATCH (a:Theme {workspace: $workspace, collection: $collection})-[r:COHERENCE]->(b:Theme)
WHERE r.relation = 'contrast'
  AND ($about = '' OR toLower(a.label) CONTAINS toLower($about) OR toLower(b.label) CONTAINS toLower($about))
MATCH (s:Sentence)-[:EXPRESSES]->(b)
WHERE s.id IN r.evidence
WITH a.label AS theme, b.label AS against, round(r.weight, 3) AS confidence, min(s.text) AS sentence
RETURN theme, against, confidence, sentence
ORDER BY confidence DESC, theme, against
LIMIT $top
