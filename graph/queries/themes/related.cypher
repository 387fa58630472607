// The edges that leave some themes. One of cohesion has no relation. They are read from label to label.
MATCH (a:Theme)-[edge:COHESION|COHERENCE]->(b:Theme)
WHERE a.workspace = $workspace AND a.collection = $collection AND a.id IN $themes
  AND coalesce(edge.fits_labels, true)
RETURN a.id AS source, b.id AS target, b.label AS label, edge.relation AS relation, edge.weight AS weight,
       b.relevance AS relevance
ORDER BY source, weight DESC, relevance DESC, target, relation
