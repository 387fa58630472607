-- Semantic templates (TR5): the text that fills the slots of the topic's frames.
CREATE TABLE IF NOT EXISTS frame_fills (
    collection VARCHAR NOT NULL,   -- the name of the collection
    frame VARCHAR NOT NULL,        -- a FrameNet frame, such as 'Arrest', or the noun that an ad hoc frame grew from
    slot VARCHAR NOT NULL,         -- a frame element, such as 'Suspect', or a WordNet concept
    sentence_id VARCHAR NOT NULL,  -- the sentence
    head INTEGER NOT NULL,         -- the position of the filler's head word
    text VARCHAR NOT NULL,         -- the filler, as written
    lemma VARCHAR NOT NULL,        -- the lemma of its head word
    target INTEGER                 -- the position of the word that evokes a FrameNet frame; NULL in an ad hoc frame
);
