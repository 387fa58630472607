-- The sentences of each document.
CREATE TABLE IF NOT EXISTS sentences (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- the document_id and the position
    position INTEGER NOT NULL,     -- its place in the document, from 0
    paragraph INTEGER NOT NULL,    -- the place of its paragraph, from 0
    start_char INTEGER NOT NULL,   -- where it starts in documents.text, in characters from 0
    end_char INTEGER NOT NULL,     -- one past its last character
    text VARCHAR NOT NULL,         -- documents.text[start_char:end_char]
    quoted DOUBLE NOT NULL,        -- the share of its tokens that stand inside quotation marks
    usable BOOLEAN NOT NULL        -- whole prose that a summary may show: no heading, fragment or half a quotation
);

-- The words and punctuation of each sentence, with their dependency parse.
CREATE TABLE IF NOT EXISTS tokens (
    document_id VARCHAR NOT NULL,  -- its document
    sentence_id VARCHAR NOT NULL,  -- its sentence
    position INTEGER NOT NULL,     -- its place in the sentence, from 0
    start_char INTEGER NOT NULL,   -- where it starts in sentences.text
    text VARCHAR NOT NULL,         -- as written
    lemma VARCHAR NOT NULL,        -- the dictionary form, in lower case
    pos VARCHAR NOT NULL,          -- the universal part of speech
    tag VARCHAR NOT NULL,          -- the Penn Treebank tag
    dep VARCHAR NOT NULL,          -- its relation to its head, in spaCy's English labels
    head INTEGER NOT NULL,         -- the position of its head; its own for the root
    entity VARCHAR NOT NULL,       -- the type of the named entity that it is part of, or ''
    entity_start BOOLEAN NOT NULL, -- whether it is the first token of that entity
    quoted BOOLEAN NOT NULL,       -- whether it stands inside quotation marks
    stop BOOLEAN NOT NULL          -- a function word or punctuation, which carries no content
);
