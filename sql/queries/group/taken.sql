-- The names that a new story may not have.
SELECT collection FROM documents
UNION SELECT collection FROM skips
UNION SELECT target FROM files
