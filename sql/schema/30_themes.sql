-- Candidate themes: clusters of the mentions of one event.
CREATE TABLE IF NOT EXISTS theme_clusters (
    collection VARCHAR NOT NULL,      -- the name of the collection
    theme_id VARCHAR NOT NULL,        -- the predicate_id of the member that founded it
    predicate VARCHAR NOT NULL,       -- the common predicate: 'arrest', also for 'placed under arrest'
    label VARCHAR NOT NULL,           -- a clause that states it, with its attribution; the predicate if not substantive
    frequency INTEGER NOT NULL,       -- how many mentions it has
    document_count INTEGER NOT NULL,  -- how many documents they come from
    negated BOOLEAN NOT NULL,         -- whether the label's sentence negates the predicate
    substantive BOOLEAN NOT NULL,     -- false if it only reports another, or no clause gives it a safe label
    sentence_id VARCHAR NOT NULL,     -- the sentence that the label is taken from
    "time" VARCHAR,                   -- when most members say it happened: 2031-03-04, 2031-W10, 2031-03, 2031
    place VARCHAR,                    -- where most members say it happened, as written
    status VARCHAR,                   -- its status in the label's sentence, as in stances
    speaker VARCHAR                   -- its speaker there
);

-- The theme of each event mention, and what the mention itself says of the event.
CREATE TABLE IF NOT EXISTS theme_members (
    collection VARCHAR NOT NULL,    -- the name of the collection
    theme_id VARCHAR NOT NULL,      -- the theme
    predicate_id VARCHAR NOT NULL,  -- the mention: its event_id in event_words, which a verb also has in predicates
    sentence_id VARCHAR NOT NULL,   -- its sentence
    token INTEGER,                  -- the position of its word in the sentence
    participants VARCHAR[],         -- who and what take part, as written; theme_arguments has their roles
    "time" VARCHAR,                 -- when: 2031-03-04, 2031-W10, 2031-03, 2031
    place VARCHAR,                  -- where, as written
    figures VARCHAR[]               -- the numbers that count or measure its participants, as written
);

-- The conceptual representation of each theme: one row for each place where one of its arguments appears.
CREATE TABLE IF NOT EXISTS theme_arguments (
    collection VARCHAR NOT NULL,    -- the name of the collection
    theme_id VARCHAR NOT NULL,      -- the theme
    argument INTEGER NOT NULL,      -- its number in the theme, from 0; consistent arguments of one role share it
    appearances INTEGER NOT NULL,   -- how many rows have that number
    role VARCHAR NOT NULL,          -- ARG0, ARG1, ARG2, ARGM-TMP, ARGM-LOC, ARGM-ADV, ...; of a noun, also ARGM-POS and ARGM-ADJ
    predicate_id VARCHAR NOT NULL,  -- the mention that it appears in
    sentence_id VARCHAR NOT NULL,   -- its sentence
    head INTEGER NOT NULL,          -- the position of its content word
    start_token INTEGER NOT NULL,   -- the position of its first token
    end_token INTEGER NOT NULL,     -- one past its last token
    lemma VARCHAR NOT NULL          -- the lemma of its content word or, for a pronoun, of what that stands for
);

-- How much each candidate theme matters.
CREATE TABLE IF NOT EXISTS theme_relevance (
    collection VARCHAR NOT NULL,  -- the name of the collection
    theme_id VARCHAR NOT NULL,    -- the theme
    relevance DOUBLE NOT NULL     -- from 0 to 1: how likely a summary by a person is to state it
);

-- The decision tree's verdict on each candidate theme, with the features F1 to F8 that it is made from.
CREATE TABLE IF NOT EXISTS theme_selection (
    collection VARCHAR NOT NULL,           -- the name of the collection
    theme_id VARCHAR NOT NULL,             -- the theme
    relevance DOUBLE NOT NULL,             -- as in theme_relevance
    selected BOOLEAN NOT NULL,             -- whether it is one of the topic's themes
    frequency_share DOUBLE NOT NULL,       -- F1: its share of the collection's structures
    coverage DOUBLE NOT NULL,              -- F2: its frequency, discounted when many themes have its predicate
    predicate_signature DOUBLE NOT NULL,   -- F3: the weight of its predicate in signatures
    agent_signature DOUBLE NOT NULL,       -- F4: the weight there of the head of its ARG0
    patient_signature DOUBLE NOT NULL,     -- F4: the same for ARG1
    recipient_signature DOUBLE NOT NULL,   -- F4: the same for ARG2
    modifier_signature DOUBLE NOT NULL,    -- F4: the greatest among its other arguments
    agent_relation DOUBLE NOT NULL,        -- F5: the weight in topic_relations of its predicate with its ARG0
    patient_relation DOUBLE NOT NULL,      -- F5: the same for ARG1
    recipient_relation DOUBLE NOT NULL,    -- F5: the same for ARG2
    modifier_relation DOUBLE NOT NULL,     -- F5: the greatest among its other arguments
    relation_sum DOUBLE NOT NULL,          -- F5: the sum over all its arguments
    position DOUBLE NOT NULL,              -- F6: its sentences' mean place, from 1, over the documents' mean length
    content_signature DOUBLE NOT NULL,     -- F7: how much it fills one content state, and how few it is spread over
    frame_slots DOUBLE NOT NULL            -- F8: how many frame slots its arguments fill
);

-- The theme that each collection's articles lead with. No row if no theme has a label.
CREATE TABLE IF NOT EXISTS main_events (
    collection VARCHAR NOT NULL,  -- the name of the collection
    theme_id VARCHAR NOT NULL,    -- the theme, which is also the most relevant
    strength DOUBLE NOT NULL      -- the share of independent articles with it in their lead; low for a mere subject
);
