-- One row for each article in each collection. Copies of an article share a document_id, and are analysed once.
CREATE TABLE IF NOT EXISTS documents (
    collection VARCHAR NOT NULL,    -- the name of the collection
    document_id VARCHAR NOT NULL,   -- a hash of the text and the date
    source VARCHAR NOT NULL,        -- the file that the article came from
    "row" INTEGER,                  -- its place, from 1, in a file of many articles that still holds it
    title VARCHAR,                  -- the headline, if any
    date DATE,                      -- the day of publication; NULL when unknown
    dateline VARCHAR,               -- the place and agency that stood before the first sentence
    url VARCHAR,                    -- where it was published
    text VARCHAR NOT NULL,          -- the prose, with a blank line between paragraphs
    given_id VARCHAR,               -- what its export or feed calls it
    as_read VARCHAR,                -- a hash of the article as its file had it, which a change by SQL leaves alone
    dropped BOOLEAN DEFAULT false,  -- whether its file no longer holds it, so that --prune would remove it
    outlet VARCHAR,                 -- the paper, site or agency that published it
    author VARCHAR,                 -- who wrote it
    fields MAP(VARCHAR, VARCHAR),   -- the other columns of its row, by their names in the file
    details_as_read VARCHAR         -- a hash of those three as its file had them, so that a change by SQL stays
);

-- Old versions that a file still holds, of articles that a later file corrected. They are not read in again.
CREATE TABLE IF NOT EXISTS old_versions (
    target VARCHAR NOT NULL,   -- the collection that the file was meant for
    source VARCHAR NOT NULL,   -- the file
    as_read VARCHAR NOT NULL,  -- the version, as in documents
    known_by VARCHAR NOT NULL  -- the id or URL that it shares with its successor
);
