-- What the workspace remembers about itself: format, id, graph, model, views, the place that tells it from a copy,
-- and whether an erasure is due.
CREATE TABLE IF NOT EXISTS settings (
    name VARCHAR NOT NULL,  -- the setting
    value VARCHAR NOT NULL  -- its value
);

-- What has been built. An entry commits together with the rows that it describes.
CREATE TABLE IF NOT EXISTS ledger (
    stage VARCHAR NOT NULL,        -- the stage's name
    scope VARCHAR NOT NULL,        -- document, collection or graph
    "key" VARCHAR NOT NULL,        -- the document_id or the collection that it ran on
    fingerprint VARCHAR NOT NULL,  -- a hash of its inputs, its version, its shipped data and the model
    seconds DOUBLE NOT NULL        -- the time that it took
);

-- Collections that may hold changes made with --write, so that a rebuild can say what it discards.
CREATE TABLE IF NOT EXISTS manual_edits (
    collection VARCHAR NOT NULL,  -- the collection
    store VARCHAR NOT NULL        -- tables or graph
);

-- Files that the latest ingest of them could not use.
CREATE TABLE IF NOT EXISTS skips (
    collection VARCHAR NOT NULL,  -- the collection that the file was meant for
    source VARCHAR NOT NULL,      -- the file
    reason VARCHAR NOT NULL       -- why it was skipped
);
