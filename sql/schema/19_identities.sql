-- Who or what each mention with a name refers to, across the articles of its collection.
CREATE TABLE IF NOT EXISTS identities (
    collection VARCHAR NOT NULL,  -- the name of the collection
    mention_id VARCHAR NOT NULL,  -- as in mentions
    entity_id VARCHAR NOT NULL,   -- its name, normalized, with what tells it from a namesake
    name VARCHAR NOT NULL,        -- what the collection calls it in full
    type VARCHAR                  -- PERSON, ORG, GPE, ...; NULL when unknown
);
