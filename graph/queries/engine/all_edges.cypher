MATCH (:`<source>` {workspace: $workspace, collection: $collection})-[edge:`<type>`]->()
RETURN edge
