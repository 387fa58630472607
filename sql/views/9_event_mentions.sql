-- Each mention of an event, by a verb, a noun or an adjective, with its theme.
CREATE OR REPLACE VIEW event_mentions AS
SELECT
    m.collection,                              -- the name of the collection
    m.theme_id,                                -- shared by the mentions of one event
    w.document_id,                             -- the article's id
    w.sentence_id,                             -- the sentence's id
    s.start_char + w.start_char AS start_char, -- where its word starts in documents.text
    s.start_char + w.end_char AS end_char,     -- one past the word's last character
    w.word,                                    -- the word that names the event, as written
    v.status,                                  -- asserted, reported, alleged, denied, ..., as in stances
    v.speaker,                                 -- who says, alleges or denies it; NULL for the writer, or when unclear
    v.negated,                                 -- whether it is told as not happening
    w.lemma,                                   -- the word's dictionary form
    w.kind,                                    -- verb, noun or adjective
    m.participants,                            -- who and what take part, as written
    m."time",                                  -- when: 2031-03-04, 2031-W10, 2031-03, 2031
    m.place,                                   -- where, as written
    m.figures,                                 -- the numbers that count or measure its participants, as written
    s.text AS sentence,                        -- the sentence
    w.event_id                                 -- the mention's id
FROM theme_members m
JOIN event_words w ON w.event_id = m.predicate_id
JOIN sentences s ON s.sentence_id = w.sentence_id
LEFT JOIN stances v ON v.collection = m.collection AND v.sentence_id = m.sentence_id AND v.token = m.token;
