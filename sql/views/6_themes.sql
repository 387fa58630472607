-- What the articles say, in any wording: each theme that has a label, with the sentence that this comes from.
CREATE OR REPLACE VIEW themes AS
SELECT
    t.collection,                  -- the name of the collection
    t.label AS theme,              -- a clause that states it, with its attribution
    r.relevance,                   -- from 0 to 1: how likely a summary by a person is to state it
    v.selected,                    -- whether it is one of the topic's themes
    t.document_count AS articles,  -- how many articles state it
    t."time",                      -- when most of them say it happened: 2031-03-04, 2031-W10, 2031-03, 2031
    t.place,                       -- where most of them say it happened
    s.article,                     -- the article of its label's sentence
    s.date,                        -- that article's day of publication
    s.sentence,                    -- that sentence
    s.sentence_id,                 -- that sentence's id
    t.theme_id,                    -- the theme's id
    t.status,                      -- how that sentence presents it: asserted, reported, alleged, denied, ...
    t.speaker                      -- who says so there
FROM theme_clusters t
LEFT JOIN article_sentences s ON s.collection = t.collection AND s.sentence_id = t.sentence_id
LEFT JOIN theme_relevance r ON r.collection = t.collection AND r.theme_id = t.theme_id
LEFT JOIN theme_selection v ON v.collection = t.collection AND v.theme_id = t.theme_id
WHERE t.substantive;
