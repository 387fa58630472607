-- The content model (TR4): the subtopic that each sentence belongs to, as a state of a hidden Markov model.
CREATE TABLE IF NOT EXISTS content_states (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    state INTEGER NOT NULL         -- its state by Viterbi decoding; 0 is "etcetera", for sentences of no subtopic
);

-- How likely one state of the content model is to follow another in an article.
CREATE TABLE IF NOT EXISTS content_transitions (
    collection VARCHAR NOT NULL,  -- the name of the collection
    state INTEGER NOT NULL,       -- the state of a sentence; -1 for the start of an article
    next_state INTEGER NOT NULL,  -- the state of the sentence after it
    probability DOUBLE NOT NULL   -- p(next_state | state), smoothed
);
