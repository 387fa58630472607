-- Where one statement bears on another: a later development, a correction, or a source that says otherwise.
CREATE TABLE IF NOT EXISTS theme_changes (
    collection VARCHAR NOT NULL,           -- the name of the collection
    theme_id VARCHAR,                      -- the later or disputing theme; NULL if its sentence tells no event
    earlier_id VARCHAR,                    -- the theme that it bears on; the same one if both tell one event
    relation VARCHAR NOT NULL,             -- supersedes, retracts or disputes
    sentence_id VARCHAR NOT NULL,          -- the sentence that best tells the change
    earlier_sentence_id VARCHAR NOT NULL,  -- the sentence that it bears on
    kind VARCHAR NOT NULL,                 -- death, release, verdict, sentence, capture, discovery, recovery, reopening, end, outcome, correction, figure or denial
    start_char INTEGER NOT NULL,           -- where the word or number that tells the change starts in its sentence
    earlier_start_char INTEGER NOT NULL,   -- the same in the earlier sentence
    stands BOOLEAN NOT NULL                -- false if the change has been overtaken in its turn
);

-- What would mislead if it were told now. A past event that only came earlier, such as an arrest, is not here.
CREATE TABLE IF NOT EXISTS overtaken (
    collection VARCHAR NOT NULL,      -- the name of the collection
    sentence_id VARCHAR NOT NULL,     -- its sentence
    start_char INTEGER NOT NULL,      -- where the word or number that tells it starts in sentences.text
    end_char INTEGER NOT NULL,        -- one past where that ends; a wording without it does not tell it
    relation VARCHAR NOT NULL,        -- supersedes, retracts, or lapsed for a forecast whose day has passed
    by_sentence_id VARCHAR            -- the sentence that overtook it; NULL if it only lapsed
);
