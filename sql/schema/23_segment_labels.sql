-- Topic signatures from document structure (TR3). A segment with no topic relation or topic noun has no row.
CREATE TABLE IF NOT EXISTS segment_labels (
    collection VARCHAR NOT NULL,   -- the name of the collection
    document_id VARCHAR NOT NULL,  -- the segment's document
    segment INTEGER NOT NULL,      -- its place there, as in segments
    label VARCHAR NOT NULL,        -- the concept that it is about
    weight DOUBLE NOT NULL,        -- the label's ranking weight R in this segment
    rank INTEGER NOT NULL          -- the label's place in the collection by its highest weight, from 1
);
