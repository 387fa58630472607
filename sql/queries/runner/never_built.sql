-- Those of some stages that never ran, though an ingest got as far as the graph: a later version has added them.
SELECT stage
FROM unnest($stages::VARCHAR[]) AS wanted (stage)
WHERE stage NOT IN (SELECT stage FROM ledger) AND EXISTS (FROM ledger WHERE scope = 'graph')
