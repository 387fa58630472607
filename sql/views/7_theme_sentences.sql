-- Each sentence that mentions each theme. It tells a fact if it is asserted or reported, and not negated.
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
    t.theme_id,     -- the theme's id
    m.status,       -- asserted, reported, alleged, denied, ..., as in stances; of two mentions, the nearer to a fact
    m.negated       -- whether the event is told as not happening
FROM themes t
JOIN (
    SELECT DISTINCT ON (collection, theme_id, sentence_id) collection, theme_id, sentence_id, status, negated
    FROM theme_members
    LEFT JOIN stances USING (collection, sentence_id, token)
    ORDER BY list_position(
        ['asserted', 'reported', 'future', 'opinion', 'hypothetical', 'alleged', 'question', 'denied'], status
    ), negated
) m
  ON m.collection = t.collection AND m.theme_id = t.theme_id
-- An outer join, so that the planner never pairs themes and articles by their collection alone.
LEFT JOIN article_sentences s ON s.collection = m.collection AND s.sentence_id = m.sentence_id;
