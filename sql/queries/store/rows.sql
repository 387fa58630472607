-- The rows of a table for some documents or collections, in the order that they were written.
SELECT * FROM {table} WHERE {column} IN (SELECT unnest($values::VARCHAR[])) ORDER BY rowid
