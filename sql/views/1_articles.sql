-- Each article of each collection. Files with the same text and date count once.
CREATE OR REPLACE VIEW articles AS
SELECT
    d.collection,  -- the name of the collection
    regexp_extract(d.source, '[^/]*$') || coalesce(' row ' || d."row", '') AS article,  -- its file's name, and its row in a table
    d.date,        -- the day of publication; NULL when unknown
    d.title,       -- the headline, if any
    d.dateline,    -- the place and agency that stood before the first sentence
    d.source,      -- the file's whole path
    d.url,         -- where it was published
    o.on_topic,    -- whether it tells the collection's story
    coalesce(o.origin_id, d.document_id) AS origin_id,  -- shared by syndicated copies: count it to count independent articles
    d.document_id,  -- the article's id
    d.outlet,      -- the paper, site or agency that published it
    d.author,      -- who wrote it
    d.fields       -- the other columns of its row, by their names in the file: fields['Section']
FROM documents d
LEFT JOIN origins o ON o.collection = d.collection AND o.document_id = d.document_id
QUALIFY row_number() OVER (PARTITION BY d.collection, d.document_id ORDER BY d.source, d."row") = 1;
