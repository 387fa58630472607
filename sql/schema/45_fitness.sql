-- How fit each usable sentence is for a brief of its collection, as chances from 0 to 1.
CREATE TABLE IF NOT EXISTS fitness (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- the sentence
    opener DOUBLE NOT NULL,        -- that it says what the story is to a reader who knows nothing
    alone DOUBLE NOT NULL,         -- that it is understood after another article's opening, once names and pronouns are filled in
    worth DOUBLE NOT NULL,         -- that it tells something for which a brief of 100 words has room
    current DOUBLE NOT NULL        -- that no later article has overtaken what it gives as so, or as still to come
);
