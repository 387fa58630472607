MATCH (build:Build)
WHERE build.workspace <> $workspace OR build.schema_digest <> $schema_digest
RETURN 1 AS found
LIMIT 1
