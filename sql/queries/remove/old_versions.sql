-- An old version whose successor has gone may come back, so its file is read again.
CREATE OR REPLACE TEMP VIEW freed AS
FROM old_versions
WHERE NOT EXISTS (FROM documents WHERE url = known_by) AND NOT EXISTS (FROM documents WHERE given_id = known_by);
UPDATE files SET digest = NULL WHERE (target, source) IN (SELECT target, source FROM freed);
DELETE FROM old_versions WHERE known_by IN (SELECT known_by FROM freed);
DROP VIEW freed;
