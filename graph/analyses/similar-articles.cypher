// The pairs of articles that share the most themes.
// Only the 100 most relevant themes count, and only those that at most 50 articles state.
// needs: theme_nodes
// param top: integer = 10; The most rows.
MATCH (t:Theme {workspace: $workspace, collection: $collection})
WHERE t.document_count > 1 AND t.document_count <= 50
WITH t ORDER BY t.relevance DESC, t.id LIMIT 100
MATCH (a:Sentence)-[:EXPRESSES]->(t)<-[:EXPRESSES]-(b:Sentence)
WHERE a.document_id < b.document_id
WITH DISTINCT a.document_id AS article, b.document_id AS other_article, t.id AS theme
RETURN article, other_article, count(*) AS shared_themes
ORDER BY shared_themes DESC, article, other_article
LIMIT $top
