// The layers that were loaded to the end, under today's declaration.
MATCH (build:Build)
WHERE build.workspace = $workspace AND build.collection IS NOT NULL AND build.schema_digest = $schema_digest
RETURN build.collection AS collection, build.id AS layer, build.fingerprint AS fingerprint
