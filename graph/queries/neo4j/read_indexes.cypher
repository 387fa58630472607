// A new database has its lookup indexes, and a constraint brings its own.
SHOW INDEXES YIELD createStatement, type, owningConstraint
WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN createStatement
