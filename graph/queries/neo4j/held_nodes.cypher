// Our nodes that carry a label, a property or an edge of the user's, or an edge with such a property.
UNWIND $collections AS wanted
WITH wanted.name AS name, wanted.prefix AS prefix
MATCH (node:`<label>` {workspace: $workspace, collection: name})
WHERE node.key STARTS WITH prefix AND (
    size(labels(node)) > 1
    OR any(property IN keys(node) WHERE NOT property IN $properties)
    OR EXISTS {
        MATCH (node)-[edge]-(other)
        WHERE NOT coalesce(
            other.workspace = $workspace AND other.key STARTS WITH prefix
            AND $ends[type(edge)][0] IN labels(startNode(edge)) AND $ends[type(edge)][1] IN labels(endNode(edge))
            AND all(property IN keys(edge) WHERE property IN $edge_properties[type(edge)]),
            false
        )
    }
)
RETURN node.key AS key
