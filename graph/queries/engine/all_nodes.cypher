MATCH (node:`<label>` {workspace: $workspace, collection: $collection})
RETURN node
