// The cohesion and coherence edges between a collection's themes.
MATCH (a:Theme)-[edge:COHESION|COHERENCE]->(b:Theme)
WHERE a.workspace = $workspace AND a.collection = $collection
RETURN a.id AS source, b.id AS target, edge.weight AS weight
ORDER BY source, target, weight
