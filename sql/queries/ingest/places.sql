-- The files that have articles stored, with the collection that each was meant for.
SELECT DISTINCT coalesce(target, collection) AS target, source FROM documents LEFT JOIN files USING (collection, source)
