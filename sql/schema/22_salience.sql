-- G-FLOW's estimate of what each sentence is worth, with the nine features that it is made from.
CREATE TABLE IF NOT EXISTS salience (
    collection VARCHAR NOT NULL,     -- the collection that the sentence is judged against
    sentence_id VARCHAR NOT NULL,    -- the sentence
    position DOUBLE NOT NULL,        -- the logarithm of its place in its article, from 1
    first_three DOUBLE NOT NULL,     -- 1 when it is among the first three of its article
    people DOUBLE NOT NULL,          -- the number of people that it names
    money DOUBLE NOT NULL,           -- 1 when it names a sum of money
    over_twenty DOUBLE NOT NULL,     -- 1 when it has more than 20 words
    length DOUBLE NOT NULL,          -- its words, in tens
    verbs DOUBLE NOT NULL,           -- how widely its verbs recur in other sentences, as verbs or as nouns
    common_nouns DOUBLE NOT NULL,    -- how widely its common nouns recur
    proper_nouns DOUBLE NOT NULL,    -- how widely its proper nouns recur
    salience DOUBLE NOT NULL,        -- the regression's prediction of its ROUGE score
    words VARCHAR NOT NULL           -- the lemmas of its content words, with spaces between them
);

-- How widely each word recurs in a collection. The last three features of salience are sums of these.
CREATE TABLE IF NOT EXISTS word_spread (
    collection VARCHAR NOT NULL,  -- the collection
    word VARCHAR NOT NULL,        -- a lemma
    spread DOUBLE NOT NULL        -- from 0 to 1, by the sentences and the articles that have it
);
