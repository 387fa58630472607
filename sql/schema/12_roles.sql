-- The verbs that state something: one row for each predicate-argument structure.
CREATE TABLE IF NOT EXISTS predicates (
    document_id VARCHAR NOT NULL,   -- its document
    sentence_id VARCHAR NOT NULL,   -- its sentence
    predicate_id VARCHAR NOT NULL,  -- the sentence_id and the token
    token INTEGER NOT NULL,         -- the position of the verb in the sentence
    lemma VARCHAR NOT NULL,         -- the verb, with its particle: 'arrest', 'call off'
    passive BOOLEAN NOT NULL,       -- whether it is in the passive voice
    negated BOOLEAN NOT NULL,       -- whether it is denied
    modal VARCHAR,                  -- its modal verb: 'will', 'may'
    parent_id VARCHAR               -- the predicate in whose argument it is nested
);

-- The PropBank-style arguments of each predicate.
CREATE TABLE IF NOT EXISTS arguments (
    document_id VARCHAR NOT NULL,   -- its document
    sentence_id VARCHAR NOT NULL,   -- its sentence
    predicate_id VARCHAR NOT NULL,  -- its predicate
    role VARCHAR NOT NULL,          -- ARG0, ARG1, ARG2, ARGM-TMP, ARGM-LOC, ARGM-ADV, ...
    head INTEGER NOT NULL,          -- the position of its content word: the noun, not a preposition or 'who'
    lemma VARCHAR NOT NULL,         -- the lemma of that word
    preposition VARCHAR,            -- the preposition or conjunction that introduces it
    start_token INTEGER NOT NULL,   -- the position of its first token
    end_token INTEGER NOT NULL,     -- one past its last token
    text VARCHAR NOT NULL           -- as written
);
