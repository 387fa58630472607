-- The verb of what each usable sentence mainly says, past any "police said that".
CREATE TABLE IF NOT EXISTS assertions (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_char INTEGER NOT NULL,   -- where the verb starts in sentences.text
    lemma VARCHAR NOT NULL         -- the verb
);
