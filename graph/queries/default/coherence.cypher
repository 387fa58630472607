// Pairs of candidates whose themes have a coherence relation.
MATCH (a:Sentence)-[:EXPRESSES]->(one:Theme)-[edge:COHERENCE]->(other:Theme)<-[:EXPRESSES]-(b:Sentence)
WHERE one.workspace = $workspace AND one.collection = $collection AND a.id IN $ids AND b.id IN $ids
RETURN a.id AS source, b.id AS target, max(edge.weight) AS weight
