-- The report that each sentence comes from. To count independent sources, count distinct values of origin_id.
CREATE TABLE IF NOT EXISTS sentence_origins (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    origin_id VARCHAR NOT NULL     -- origins.origin_id of the earliest article that has it, nearly word for word
);
