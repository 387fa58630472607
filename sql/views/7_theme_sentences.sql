-- Each sentence that states each theme.
CREATE OR REPLACE VIEW theme_sentences AS
SELECT
    t.collection,   -- the name of the collection
    t.theme,        -- the theme, in a few words
    t.relevance,    -- from 0 to 1: how likely a summary by a person is to state it
    s.article,      -- the sentence's article, as in articles
    s.date,         -- the day of publication
    s.position,     -- the sentence's place in the article, from 0
    s.sentence,     -- the sentence
    s.origin_id,    -- shared by syndicated copies
    s.document_id,  -- the article's id
    s.sentence_id,  -- the sentence's id
    t.theme_id      -- the theme's id
FROM themes t
JOIN (SELECT DISTINCT collection, theme_id, sentence_id FROM theme_members) m
  ON m.collection = t.collection AND m.theme_id = t.theme_id
-- An outer join, so that the planner never pairs themes and articles by their collection alone.
LEFT JOIN article_sentences s ON s.collection = m.collection AND s.sentence_id = m.sentence_id;
