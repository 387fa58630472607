-- Each word that names an event: 'exploded', 'blast', 'dead'.
CREATE TABLE IF NOT EXISTS event_words (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    event_id VARCHAR NOT NULL,     -- the sentence_id and the token; for a verb, also its predicate_id
    token INTEGER NOT NULL,        -- its position in the sentence
    start_char INTEGER NOT NULL,   -- where it starts in sentences.text
    end_char INTEGER NOT NULL,     -- one past its last character
    word VARCHAR NOT NULL,         -- as written
    lemma VARCHAR NOT NULL,        -- its dictionary form, with a verb's particle: 'call off'
    kind VARCHAR NOT NULL          -- verb, noun or adjective
);
