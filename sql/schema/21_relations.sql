-- Enhanced topic signatures (TR2): the relations between two concepts that characterize a collection.
CREATE TABLE IF NOT EXISTS topic_relations (
    collection VARCHAR NOT NULL,  -- the name of the collection
    head VARCHAR NOT NULL,        -- a lemma; a verb stands for its nominalizations too
    dependent VARCHAR NOT NULL,   -- a lemma or, in capitals, a name class or a WordNet class
    kind VARCHAR NOT NULL,        -- 'syntax' if one governs the other, 'context' if they only stand near each other
    rank INTEGER NOT NULL,        -- its place in the order of discovery; the seed is 1
    weight DOUBLE NOT NULL,       -- its rank counted from the end, so that the last relation weighs 1
    count INTEGER NOT NULL        -- how often it occurs in the collection
);

-- Where both words of a topic relation stand in one sentence.
CREATE TABLE IF NOT EXISTS relation_instances (
    collection VARCHAR NOT NULL,       -- the name of the collection
    rank INTEGER NOT NULL,             -- the relation's rank in topic_relations
    sentence_id VARCHAR NOT NULL,      -- the sentence
    head_token INTEGER NOT NULL,       -- the position of the head's word
    dependent_token INTEGER NOT NULL,  -- the position of the dependent's word
    weight DOUBLE NOT NULL             -- the relation's weight
);
