-- Where each article of a collection stands among the others.
CREATE TABLE IF NOT EXISTS origins (
    collection VARCHAR NOT NULL,   -- the name of the collection
    document_id VARCHAR NOT NULL,  -- the article
    origin_id VARCHAR NOT NULL,    -- the earliest of the articles that are syndicated copies of it; its own id if none
    on_topic BOOLEAN NOT NULL,     -- whether it tells the collection's main story
    story INTEGER                  -- 0 for the main story; 1 and up for unrelated ones, the largest first
);

-- Words and pairs of words, with how a person's summary of 100 words is predicted to use them.
CREATE TABLE IF NOT EXISTS concepts (
    collection VARCHAR NOT NULL,  -- the name of the collection
    term VARCHAR NOT NULL,        -- a stem, or two with a space between them
    kind VARCHAR NOT NULL,        -- function, name, number, verb, noun or other; for two stems, phrase or pair
    chance DOUBLE NOT NULL,       -- the chance that the summary has it
    uses DOUBLE NOT NULL,         -- how often a summary that has it uses it: 1 or more
    opening DOUBLE NOT NULL       -- the chance that the summary's first sentence has it
);

-- The sentences that the default method may show. Those of further stories follow the main story's, leads first.
CREATE TABLE IF NOT EXISTS candidates (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    rank INTEGER NOT NULL          -- its place, from 1, by the concepts that it adds to those before it
);
