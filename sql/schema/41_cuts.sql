-- The changes that may be made to a sentence without changing what it claims.
CREATE TABLE IF NOT EXISTS cuts (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_char INTEGER NOT NULL,   -- where the change starts in sentences.text
    end_char INTEGER NOT NULL,     -- one past where it ends
    replacement VARCHAR,           -- what stands there instead; NULL for what must change but cannot
    kind VARCHAR NOT NULL,         -- date, connective, attribution, clause, apposition, ...
    required BOOLEAN NOT NULL      -- whether the words mislead outside their article; overlapping ones are alternatives
);
