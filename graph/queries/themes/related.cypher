// The edges that leave some themes. One of cohesion has no relation.
MATCH (a:Theme)-[edge:COHESION|COHERENCE]->(b:Theme)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id IN $themes
RETURN a.id AS source, b.id AS target, b.label AS label, edge.relation AS relation, edge.weight AS weight,
       b.relevance AS relevance
ORDER BY source, weight DESC, relevance DESC, target, relation
