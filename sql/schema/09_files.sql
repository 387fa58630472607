-- One row for each file and each collection that it gave articles to. A file that is still the same is not read again.
CREATE TABLE IF NOT EXISTS files (
    collection VARCHAR NOT NULL,  -- a collection that holds articles of the file
    source VARCHAR NOT NULL,      -- the file
    target VARCHAR NOT NULL,      -- the collection that it was meant for; its articles may have named others
    digest VARCHAR,               -- the SHA-256 of its bytes; NULL for a text, a frame or standard input
    reading VARCHAR,              -- a hash of the reading options and of the readers' code
    articles INTEGER NOT NULL     -- how many articles it gave to all collections together
);

-- What has shaped each stage's results, now or earlier, so that `status` can say why something is out of date.
CREATE TABLE IF NOT EXISTS recipes (
    stage VARCHAR NOT NULL,   -- the stage's name
    recipe VARCHAR NOT NULL,  -- a hash of its version, its shipped data, the model and the stages that it needs
    model VARCHAR NOT NULL    -- the spaCy model's name and version
);
