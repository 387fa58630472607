UNWIND $collections AS name
MATCH (node:`<label>` {workspace: $workspace, collection: name})
RETURN name AS collection, collect(node.key) AS keys, collect(CASE WHEN node.key IS NOT NULL THEN elementId(node) END) AS elements
