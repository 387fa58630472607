-- Time expressions, resolved against the date of their document.
CREATE TABLE IF NOT EXISTS times (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_token INTEGER NOT NULL,  -- the position of its first token
    end_token INTEGER NOT NULL,    -- one past its last token
    text VARCHAR NOT NULL,         -- as written
    unit VARCHAR NOT NULL,         -- day, week, month, year, ...
    relative BOOLEAN NOT NULL,     -- whether it needs the document's date: 'yesterday', 'Tuesday', 'last month'
    value VARCHAR,                 -- in TimeML's form: 2031-03-04, 2031-W10, 2031-03, 2031; NULL when unresolved
    first_day DATE,                -- the first day that it covers
    last_day DATE                  -- the last day that it covers
);
