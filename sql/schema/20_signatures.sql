-- Topic signatures (TR1): the terms that a collection uses far more often than news in general does.
CREATE TABLE IF NOT EXISTS signatures (
    collection VARCHAR NOT NULL,      -- the name of the collection
    term VARCHAR NOT NULL,            -- the lemmas of adjacent content words, with spaces between them
    length INTEGER NOT NULL,          -- how many words it has, from 1 to 3
    pos VARCHAR NOT NULL,             -- the commonest part of speech of its last word
    count INTEGER NOT NULL,           -- how often it occurs in the collection
    document_count INTEGER NOT NULL,  -- how many of the collection's documents have it
    weight DOUBLE NOT NULL,           -- -2 log lambda, the log-likelihood ratio against the background counts
    rank INTEGER NOT NULL             -- its place by weight among the collection's terms, from 1
);
