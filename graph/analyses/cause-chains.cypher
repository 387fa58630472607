// What led to what: a cause or condition, its effect and, where there is one, what that led to in turn.
// Chains of two links come first. `confidence` and `speaker` are those of the first link, and a cause is in the words of `sentence`.
// needs: themes
// param about: text = ""; Words in any part of the chain.
// param top: integer = 10; The most rows.
MATCH (a:Theme {workspace: $workspace, collection: $collection})-[r:COHERENCE]->(b:Theme)
WHERE r.relation IN ['cause', 'condition']
MATCH (s:Sentence)-[:EXPRESSES]->(a)
WHERE s.id IN r.evidence AND s.id = coalesce(r.sentence_id, s.id)
WITH a, b, r.relation AS link, round(r.weight, 3) AS confidence, coalesce(r.cause, a.label) AS cause,
     coalesce(r.effect, b.label) AS effect, coalesce(r.speaker, '') AS speaker,
     coalesce(r.fits_labels, true) AS fits, min(s.text) AS sentence
OPTIONAL MATCH (b)-[onward:COHERENCE]->(c:Theme)
WHERE onward.relation IN ['cause', 'condition'] AND c.id <> a.id AND coalesce(onward.speaker, speaker) = speaker
  AND ((fits AND coalesce(onward.fits_labels, true)) OR toLower(coalesce(onward.cause, '')) = toLower(effect))
WITH DISTINCT cause, link, effect, coalesce(onward.effect, c.label, '') AS leads_to, confidence, sentence, speaker
WHERE $about = '' OR toLower(cause + ' | ' + effect + ' | ' + leads_to) CONTAINS toLower($about)
RETURN cause, link, effect, leads_to, confidence, sentence, speaker
ORDER BY CASE WHEN leads_to = '' THEN 1 ELSE 0 END, confidence DESC, cause, effect, leads_to, link, sentence
LIMIT $top
