-- The report that each sentence comes from. To count independent sources, count distinct values of origin_id.
CREATE TABLE IF NOT EXISTS sentence_origins (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    origin_id VARCHAR NOT NULL     -- origins.origin_id of the earliest article that has it, nearly word for word
);

-- The pairs of sentences that may state one fact. Each pair has two rows, one for each direction.
CREATE TABLE IF NOT EXISTS same_facts (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- a sentence
    other_id VARCHAR NOT NULL,     -- another, of any article
    score DOUBLE NOT NULL,         -- from 0.15 to 1: how likely a reader of both is to feel that one fact is told twice
    repeats BOOLEAN NOT NULL,      -- whether that is likely enough
    supports BOOLEAN NOT NULL,     -- whether the other states this one's main claim, with its stance and figures
    start_char INTEGER NOT NULL,   -- where the verbs and figures that the other has too start in this one's text
    end_char INTEGER NOT NULL      -- where they end
);

-- What each sentence claims, kept so that it can be judged against the sentences of another collection.
CREATE TABLE IF NOT EXISTS claims (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    start_char INTEGER NOT NULL,   -- where the verb of its main claim starts in sentences.text
    claim VARCHAR NOT NULL         -- its words, events, participants, figures and days, in JSON whose form may change
);
