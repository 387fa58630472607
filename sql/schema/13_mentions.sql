-- Names, descriptions and pronouns. Those of one document that mean the same thing share a chain_id.
CREATE TABLE IF NOT EXISTS mentions (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    mention_id VARCHAR NOT NULL,   -- the sentence_id and the head
    head INTEGER NOT NULL,         -- the position of its head word in the sentence
    start_token INTEGER NOT NULL,  -- the position of its first token
    end_token INTEGER NOT NULL,    -- one past its last token
    text VARCHAR NOT NULL,         -- as written
    lemma VARCHAR NOT NULL,        -- the lemma of its head word
    kind VARCHAR NOT NULL,         -- name, description or pronoun
    definite BOOLEAN NOT NULL,     -- a description that takes its referent as known: 'the attack', 'this plan'
    entity_type VARCHAR,           -- PERSON, ORG, GPE, ...; NULL when unknown
    chain_id VARCHAR NOT NULL,     -- the mention_id of the first mention in its chain
    antecedent_id VARCHAR,         -- the earlier mention that it was resolved to
    entity VARCHAR                 -- the fullest name in its chain, without titles; NULL for a chain with no name
);
