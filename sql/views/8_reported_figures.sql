-- Each toll, price or count that a story may revise, with its sentence.
CREATE OR REPLACE VIEW reported_figures AS
SELECT
    f.collection,      -- the name of the collection
    f.measure,         -- what it measures, such as 'dead (Tessaly)'
    f.value,           -- the number
    f.text AS figure,  -- as written, with its hedge: 'at least 32'
    f.stance,          -- report, former ('first put at 30') or forecast ('could reach 100')
    f.latest,          -- whether it is the measure's latest figure
    f.outdated,        -- whether the latest figure replaces it
    f.disputed,        -- whether an independent article of the same day reports another
    s.article,         -- its article, as in articles
    s.date,            -- the day of publication
    s.sentence,        -- the sentence
    s.document_id,     -- the article's id
    s.sentence_id,     -- the sentence's id
    f.currency,        -- dollar, pound, euro, yen, rupee, ... for a sum of money
    f.central          -- whether the measure is the story's central one
FROM figures f
JOIN article_sentences s ON s.collection = f.collection AND s.sentence_id = f.sentence_id;
