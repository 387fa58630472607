-- Tolls, prices and counts that a story may revise.
CREATE TABLE IF NOT EXISTS figures (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_char INTEGER NOT NULL,   -- where the number starts in sentences.text
    end_char INTEGER NOT NULL,     -- one past where it ends
    measure VARCHAR NOT NULL,      -- what it measures; figures of one quantity share it
    value DOUBLE NOT NULL,         -- the number
    outdated BOOLEAN NOT NULL      -- whether a later article gives another figure for the measure
);
