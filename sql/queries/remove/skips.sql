-- Forget that these files were skipped, unless some of their articles remain.
DELETE FROM skips
WHERE source IN (SELECT source FROM incoming)
    AND source NOT IN (SELECT source FROM documents)
    AND (collection, source) IN (SELECT target, source FROM files)
