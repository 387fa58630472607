MATCH (node {workspace: $workspace})
RETURN 1 AS found
LIMIT 1
