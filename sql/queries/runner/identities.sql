SELECT collection, entity_id AS id, identity FROM entities
