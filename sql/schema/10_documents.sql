-- One row for each article in each collection. Copies of an article share a document_id, and are analysed once.
CREATE TABLE IF NOT EXISTS documents (
    collection VARCHAR NOT NULL,   -- the name of the collection
    document_id VARCHAR NOT NULL,  -- a hash of the text and the date
    source VARCHAR NOT NULL,       -- the file that the article came from
    "row" INTEGER,                 -- its place, from 1, in a file of many articles
    title VARCHAR,                 -- the headline, if any
    date DATE,                     -- the day of publication; NULL when unknown
    dateline VARCHAR,              -- the place and agency that stood before the first sentence
    url VARCHAR,                   -- where it was published
    text VARCHAR NOT NULL          -- the prose, with a blank line between paragraphs
);
