-- Each sentence, with its article and date.
CREATE OR REPLACE VIEW article_sentences AS
SELECT
    a.collection,        -- the name of the collection
    a.article,           -- its article, as in articles
    a.date,              -- the day of publication
    s.position,          -- its place in the article, from 0
    s.text AS sentence,  -- as written
    s.usable,            -- whole prose: no heading, fragment or half a quotation
    s.quoted,            -- the share of its tokens that stand inside quotation marks
    a.source,            -- the file's whole path
    a.origin_id,         -- shared by syndicated copies
    a.document_id,       -- the article's id
    s.sentence_id        -- the sentence's id
FROM articles a
JOIN sentences s ON s.document_id = a.document_id;
