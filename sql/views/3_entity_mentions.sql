-- Each name, description or pronoun that refers to something with a name.
CREATE OR REPLACE VIEW entity_mentions AS
SELECT
    s.collection,       -- the name of the collection
    m.entity,           -- the fullest name that the article gives it
    m.entity_type,      -- PERSON, ORG, GPE, ...; NULL when unknown
    m.text AS mention,  -- the words that refer to it here
    m.kind,             -- name, description or pronoun
    s.article,          -- its article, as in articles
    s.date,             -- the day of publication
    s.position,         -- the sentence's place in the article, from 0
    s.sentence,         -- the sentence
    s.document_id,      -- the article's id
    s.sentence_id       -- the sentence's id
FROM article_sentences s
JOIN mentions m ON m.sentence_id = s.sentence_id
WHERE m.entity IS NOT NULL;
