// Runs before any other change, so that a half-written layer never counts as built.
UNWIND $collections AS name
MATCH (build:Build {workspace: $workspace, collection: name})
WHERE NOT build.id IN $kept
DETACH DELETE build
