-- Who or what each mention with a name refers to, across the articles of its collection.
CREATE TABLE IF NOT EXISTS identities (
    collection VARCHAR NOT NULL,  -- the name of the collection
    mention_id VARCHAR NOT NULL,  -- as in mentions
    entity_id VARCHAR NOT NULL,   -- its name, normalized; a namesake's has a number
    name VARCHAR NOT NULL,        -- what the collection calls it in full
    type VARCHAR                  -- PERSON, ORG, GPE, ...; NULL when unknown
);

-- What a collection tells of each person, body or place. The view entities matches them across the workspace.
CREATE TABLE IF NOT EXISTS entity_profiles (
    collection VARCHAR NOT NULL,  -- the name of the collection
    entity_id VARCHAR NOT NULL,   -- as in identities
    name VARCHAR NOT NULL,        -- what the collection calls it in full
    type VARCHAR,                 -- PERSON, ORG, GPE, ...; NULL when unknown
    description VARCHAR,          -- a person's commonest title or role, as written
    name_id VARCHAR NOT NULL,     -- the same for every spelling of the name, and for namesakes
    whole BOOLEAN NOT NULL,       -- false for a surname alone, which identifies nobody outside its collection
    traits VARCHAR[] NOT NULL     -- what tells namesakes apart: 'work:medicine', 'born:1979', 'gender:female', ...
);
