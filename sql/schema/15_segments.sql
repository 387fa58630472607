-- The TextTiling segment of each sentence: a run of sentences on one subtopic.
CREATE TABLE IF NOT EXISTS segments (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- the sentence
    segment INTEGER NOT NULL       -- the place of its segment in the document, from 0
);
