-- Each name, description or pronoun that refers to something with a name.
CREATE OR REPLACE VIEW entity_mentions AS
SELECT
    s.collection,       -- the name of the collection
    coalesce(e.entity, m.entity) AS entity,  -- what the collection calls it in full
    coalesce(e.entity_type, m.entity_type) AS entity_type,  -- PERSON, ORG, GPE, ...; NULL when unknown
    m.text AS mention,  -- the words that refer to it here
    m.kind,             -- name, description or pronoun
    s.article,          -- its article, as in articles
    s.date,             -- the day of publication
    s.position,         -- the sentence's place in the article, from 0
    s.sentence,         -- the sentence
    s.document_id,      -- the article's id
    s.sentence_id,      -- the sentence's id
    e.entity_id,        -- its id in the collection: namesakes have one name, but two ids
    e.identity          -- its id in the workspace, as in entities
FROM article_sentences s
JOIN mentions m ON m.sentence_id = s.sentence_id
LEFT JOIN identities i ON i.collection = s.collection AND i.mention_id = m.mention_id
LEFT JOIN entities e ON e.collection = s.collection AND e.entity_id = i.entity_id
WHERE m.entity IS NOT NULL;
