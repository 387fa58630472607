DELETE FROM documents WHERE rowid IN (SELECT unnest($places::BIGINT[]))
