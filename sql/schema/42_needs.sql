-- The spans of a sentence whose meaning, or best form, depends on what a text has already said.
CREATE TABLE IF NOT EXISTS needs (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_char INTEGER NOT NULL,   -- where it starts in sentences.text
    end_char INTEGER NOT NULL,     -- one past where it ends
    kind VARCHAR NOT NULL,         -- name, pronoun, description, speaker, opinion, item, ...; or why the whole sentence is unfit
    cues VARCHAR[] NOT NULL,       -- terms, any of which in an earlier sentence explains it; none if only its article's previous sentence can
    clear BOOLEAN NOT NULL,        -- whether it can stand as written with no cue before it
    first_text VARCHAR,            -- what to show with no cue before it; NULL for no change; the same words keep cuts out
    later_text VARCHAR             -- what to show after a cue; NULL for no change
);
