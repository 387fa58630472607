-- How its article presents each predicate and each event word.
CREATE TABLE IF NOT EXISTS stances (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- its sentence
    token INTEGER NOT NULL,        -- the position of the word in the sentence
    status VARCHAR NOT NULL,       -- asserted, reported, alleged, denied, hypothetical, future, question or opinion
    speaker VARCHAR,               -- who says, alleges or denies it; NULL for the writer, or when the text is unclear
    negated BOOLEAN NOT NULL       -- whether it is told as not happening: 'did not sign', 'failed to sign'
);

-- Whose word each sentence's main claim is.
CREATE TABLE IF NOT EXISTS voices (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    status VARCHAR NOT NULL,       -- of its main claim, as in stances
    speaker VARCHAR,               -- of its main claim, as in stances
    attributed BOOLEAN NOT NULL,   -- whether the sentence itself says that this is somebody's word
    quoted BOOLEAN NOT NULL,       -- whether the claim is inside a quotation, or a turn of a transcript
    opinion BOOLEAN NOT NULL,      -- whether its article is an opinion piece
    quoted_speaker VARCHAR         -- who speaks the words that it has in quotation marks
);

-- The doer and the object of each predicate that has either, by name where that is certain.
CREATE TABLE IF NOT EXISTS participants (
    collection VARCHAR NOT NULL,    -- the name of the collection
    sentence_id VARCHAR NOT NULL,   -- its sentence
    predicate_id VARCHAR NOT NULL,  -- its predicate
    who VARCHAR,                    -- ARG0
    whom VARCHAR,                   -- ARG1
    clear BOOLEAN NOT NULL          -- whether the two and the verb make a statement without the rest of the sentence
);
