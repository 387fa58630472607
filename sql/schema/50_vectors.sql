-- The meaning of each usable sentence. It is filled at the first question, or by `ingest --for questions`.
CREATE TABLE IF NOT EXISTS sentence_vectors (
    document_id VARCHAR NOT NULL,  -- its document
    digest VARCHAR NOT NULL,       -- left(md5(sentences.text), 16)
    vector BLOB NOT NULL           -- MiniLM's 384 dimensions, a signed byte each
);

-- The index of those vectors, which a question reads whole: a row for each document that has been embedded.
CREATE TABLE IF NOT EXISTS document_signs (
    document_id VARCHAR NOT NULL,  -- the document
    encoder VARCHAR NOT NULL,      -- a hash of the model that made its vectors
    parse VARCHAR NOT NULL,        -- the ledger's fingerprint of the sentences that they were made from
    signs BLOB NOT NULL            -- 48 bytes for each sentence: a bit for each dimension
);
