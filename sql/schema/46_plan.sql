-- The words by which a sentence does a job in a brief. A wording that cuts the word does not do the job.
CREATE TABLE IF NOT EXISTS jobs (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    start_char INTEGER NOT NULL,   -- where the word starts in sentences.text
    job VARCHAR NOT NULL,          -- main, breaking, placed, figure, central, latest, development, outcome, cause or next
    fact VARCHAR NOT NULL,         -- the measure of a figure, or the kind of a development; else ''
    weight DOUBLE NOT NULL         -- 1 for a job that is done in full
);
