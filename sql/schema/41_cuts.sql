-- The changes that may be made to a usable sentence without changing what it claims. Optional ones that do not
-- overlap are independent: each carries its own comma and space. None capitalizes the word that it leaves first.
CREATE TABLE IF NOT EXISTS cuts (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_char INTEGER NOT NULL,   -- where the change starts in sentences.text
    end_char INTEGER NOT NULL,     -- one past where it ends
    replacement VARCHAR,           -- what stands there instead; NULL for what must change but cannot
    kind VARCHAR NOT NULL,         -- required: date, dated (with its year), connective, dateline, place, mend; optional: clause, apposition, ...; central: takes the main news
    required BOOLEAN NOT NULL      -- whether the words mislead outside their article; overlapping ones are alternatives
);
