// So that reading one collection does not scan them all.
CREATE ART INDEX `themeflow_<label>` FOR (node:`<label>`) ON (node.collection)
