// An index and not a constraint: it demands nothing of other people's nodes with the same label.
CREATE INDEX `themeflow_<label>` IF NOT EXISTS FOR (node:`<label>`) ON (node.workspace, node.collection)
