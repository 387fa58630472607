-- The day on which the main clause of a sentence happened, where that is certain. A sentence has one row at most.
CREATE TABLE IF NOT EXISTS event_days (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    token INTEGER NOT NULL,        -- the position of the verb that is dated
    start_char INTEGER NOT NULL,   -- where that verb starts in sentences.text
    theme_id VARCHAR NOT NULL,     -- the theme of what the sentence mainly says
    day DATE NOT NULL,             -- the day
    basis VARCHAR NOT NULL,        -- stated; said, for the day of a statement; theme, from other sentences; or by, if only a latest day is known
    time_char INTEGER,             -- where the words that give the day start in sentences.text; NULL if it has none
    witnesses INTEGER NOT NULL     -- how many independent articles give its theme that day
);
