-- One row for each `eval` or `score` that was given this workspace. References are never stored.
CREATE TABLE IF NOT EXISTS runs (
    run INTEGER NOT NULL,        -- its number, from 1
    created TIMESTAMP NOT NULL,  -- when it finished, in UTC
    corpus VARCHAR NOT NULL,     -- the corpus's folder or file
    budget VARCHAR NOT NULL      -- the limit on length: '100 words'
);

-- The summaries that each run scored.
CREATE TABLE IF NOT EXISTS run_summaries (
    run INTEGER NOT NULL,     -- its run
    system VARCHAR NOT NULL,  -- the method, or the folder of summaries
    topic VARCHAR NOT NULL,   -- the topic
    text VARCHAR NOT NULL     -- the summary, a sentence a line
);

-- Every score of every summary.
CREATE TABLE IF NOT EXISTS run_scores (
    run INTEGER NOT NULL,        -- its run
    system VARCHAR NOT NULL,     -- the method, or the folder of summaries
    topic VARCHAR NOT NULL,      -- the topic
    metric VARCHAR NOT NULL,     -- rouge-1, rouge-su4, reading, ...
    statistic VARCHAR NOT NULL,  -- recall, precision or f1 for ROUGE; mean for a reading measure
    value DOUBLE NOT NULL,       -- the score
    signature VARCHAR NOT NULL   -- the settings of the measure
);
