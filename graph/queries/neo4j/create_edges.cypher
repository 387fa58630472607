// $places numbers the keys of each end, and edges name their nodes by those numbers. Edges with equal properties
// travel as one group. Both keep the message small, and packing it is the driver's main cost.
CALL {
    UNWIND $collections AS name
    MATCH (node:`<source>` {workspace: $workspace, collection: name})
    WITH node, $places.source[node.key] AS place WHERE place IS NOT NULL
    WITH place, head(collect(node)) AS node ORDER BY place
    RETURN collect(node) AS sources
}
CALL {
    UNWIND $collections AS name
    MATCH (node:`<target>` {workspace: $workspace, collection: name})
    WITH node, $places.target[node.key] AS place WHERE place IS NOT NULL
    WITH place, head(collect(node)) AS node ORDER BY place
    RETURN collect(node) AS targets
}
WITH sources, targets WHERE size(sources) = size(keys($places.source)) AND size(targets) = size(keys($places.target))
UNWIND $groups AS edges
UNWIND range(0, size(edges.sources) - 1) AS i
WITH sources[edges.sources[i]] AS source, targets[edges.targets[i]] AS target, edges.properties AS properties
CREATE (source)-[:`<type>` {<properties>}]->(target)
RETURN count(*) AS created
