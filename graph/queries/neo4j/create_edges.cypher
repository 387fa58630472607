// Each node is looked up once, and edges name it by its place in $elements. Edges with equal properties
// travel as one group. Both keep the message small, and packing it is the driver's main cost.
UNWIND $elements AS element
OPTIONAL MATCH (node) WHERE elementId(node) = element AND node.workspace = $workspace
WITH collect([node]) AS nodes
UNWIND $groups AS edges
UNWIND range(0, size(edges.sources) - 1) AS i
WITH nodes[edges.sources[i]][0] AS source, nodes[edges.targets[i]][0] AS target, edges.properties AS properties
CREATE (source)-[:`<type>` {<properties>}]->(target)
