-- What led to what: one row for each sentence that gives a link as fact. None is alleged, denied or asked about.
CREATE TABLE IF NOT EXISTS causes (
    collection VARCHAR NOT NULL,    -- the name of the collection
    cause_id VARCHAR,               -- the theme of the cause; NULL if a stated cause is no event: 'because of fog'
    effect_id VARCHAR,              -- the theme of the effect; NULL likewise
    sentence_id VARCHAR NOT NULL,   -- the sentence that links them
    weight DOUBLE NOT NULL,         -- confidence in the link between the two themes, pooled over independent sources
    cause_token INTEGER NOT NULL,   -- the position of the cause's word in the sentence
    effect_token INTEGER NOT NULL,  -- the position of the effect's word
    cause VARCHAR NOT NULL,         -- the cause, as written
    effect VARCHAR NOT NULL,        -- the effect, as written
    cue VARCHAR,                    -- the word that states the link: because, due, trigger; NULL if it is inferred
    status VARCHAR NOT NULL,        -- asserted, or reported when it is somebody's word
    speaker VARCHAR                 -- whose word it is, as in stances
);
