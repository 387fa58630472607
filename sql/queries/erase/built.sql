-- What has been built for each collection, with every recipe that the stage has had.
SELECT "key" AS collection, stage, scope, fingerprint, coalesce(known, []) AS recipes
FROM ledger
LEFT JOIN (SELECT stage, list(recipe) AS known FROM recipes GROUP BY stage) USING (stage)
WHERE scope <> 'document'
