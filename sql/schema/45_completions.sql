-- Phrases that a sentence may take from another statement of its main theme. Each carries its own comma and space.
CREATE TABLE IF NOT EXISTS completions (
    collection VARCHAR NOT NULL,        -- the name of the collection
    sentence_id VARCHAR NOT NULL,       -- the sentence that lacks the phrase; it has one completion of a kind at most
    start_char INTEGER NOT NULL,        -- where the phrase goes in sentences.text
    end_char INTEGER NOT NULL,          -- the same, or one past the outdated toll that it replaces
    replacement VARCHAR NOT NULL,       -- the phrase: ' in Tessaly', ' on March 4', ', killing at least 32 people'
    kind VARCHAR NOT NULL,              -- place, day or toll
    from_sentence_id VARCHAR NOT NULL,  -- the sentence that it is taken from
    from_start INTEGER NOT NULL,        -- where its words start in that sentence
    from_end INTEGER NOT NULL           -- one past where they end
);
