-- A workspace gets a new table only when it is next written to.
SELECT count(*) > 0 FROM duckdb_tables() WHERE table_name = $name
