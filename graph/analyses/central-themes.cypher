// The themes that the rest of the story is most tied to.
// `centrality` adds up the cohesion edges that arrive at a theme, each times the relevance of the theme that it leaves.
// needs: themes
// param top: integer = 10; The most rows.
MATCH (other:Theme)-[tie:COHESION]->(t:Theme {workspace: $workspace, collection: $collection})
WITH t, count(*) AS ties, round(sum(tie.weight * other.relevance), 3) AS centrality
RETURN t.label AS theme, centrality, ties, t.document_count AS articles
ORDER BY centrality DESC, theme, ties, articles
LIMIT $top
