-- What `ingest --group` compares new articles with, so that it need not read the stored ones again.
CREATE TABLE IF NOT EXISTS article_words (
    document_id VARCHAR NOT NULL,  -- an article of a story
    title VARCHAR,                 -- its title, whose words count too
    terms INTEGER[] NOT NULL,      -- hashes of its heaviest stems
    weights FLOAT[] NOT NULL,      -- the weight of each
    is_name BOOLEAN[] NOT NULL     -- whether each is mostly capitalized
);
