// Our entities, and not a user's nodes of that label or those that a rebuild has emptied.
MATCH (entity:Entity)
WHERE entity.workspace = $workspace AND entity.key IS NOT NULL AND entity.name IS NOT NULL
RETURN entity.key AS key, entity.collection AS collection, entity.id AS id, entity.identity AS identity
