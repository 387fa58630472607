-- Sentences that quote someone directly, where the article says who. A quotation's further sentences are included.
CREATE OR REPLACE VIEW quotations AS
SELECT
    s.collection,                 -- the name of the collection
    v.quoted_speaker AS speaker,  -- who spoke, by full name where the article gives one
    s.article,                    -- its article, as in articles
    s.date,                       -- the day of publication
    s.position,                   -- the sentence's place in the article, from 0
    s.sentence,                   -- the sentence, with its quotation
    s.document_id,                -- the article's id
    s.sentence_id                 -- the sentence's id
FROM article_sentences s
JOIN voices v ON v.collection = s.collection AND v.sentence_id = s.sentence_id
WHERE s.quoted >= 0.25 AND v.quoted_speaker IS NOT NULL;
