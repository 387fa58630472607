// What led to what: a cause or condition, its effect and, where there is one, what that led to in turn.
// Chains of two links come first. `confidence` is that of the first link, and `sentence` shows it.
// needs: themes
// param about: text = ""; Words in any theme of the chain.
// param top: integer = 10; The most rows.
MATCH (a:Theme {workspace: $workspace, collection: $collection})-[r:COHERENCE]->(b:Theme)
WHERE r.relation IN ['cause', 'condition']
MATCH (s:Sentence)-[:EXPRESSES]->(a)
WHERE s.id IN r.evidence
WITH a, b, r.relation AS link, round(r.weight, 3) AS confidence, min(s.text) AS sentence
OPTIONAL MATCH (b)-[onward:COHERENCE]->(c:Theme)
WHERE onward.relation IN ['cause', 'condition'] AND c.id <> a.id
WITH DISTINCT a.label AS cause, link, b.label AS effect, coalesce(c.label, '') AS leads_to, confidence, sentence
WHERE $about = '' OR toLower(cause + ' | ' + effect + ' | ' + leads_to) CONTAINS toLower($about)
RETURN cause, link, effect, leads_to, confidence, sentence
ORDER BY CASE WHEN leads_to = '' THEN 1 ELSE 0 END, confidence DESC, cause, effect, leads_to, link
LIMIT $top
