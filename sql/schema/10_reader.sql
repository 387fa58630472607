-- The articles that `digest --mark-read` has dealt with. A row follows its article through edits, and goes with it.
CREATE TABLE IF NOT EXISTS read_articles (
    document_id VARCHAR NOT NULL,  -- the article, in whichever collections hold it
    shown BOOLEAN NOT NULL,        -- whether its story was shown; false if it was left out, as it only retold what was
    added INTEGER[] NOT NULL,      -- where words start in documents.text that a later version added or rewrote
    corrected INTEGER[] NOT NULL   -- the same, where it changed only a few words of a sentence
);
