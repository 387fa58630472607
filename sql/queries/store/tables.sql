-- Every stored table, with the columns that hold values and the tables that its foreign keys refer to.
SELECT
    schema_name AS "schema",
    table_name AS name,
    list(column_name ORDER BY column_index) FILTER (NOT is_generated) AS "columns",
    coalesce(any_value(parents), []) AS parents
FROM duckdb_tables()
JOIN duckdb_columns() USING (database_name, schema_name, table_name)
LEFT JOIN (
    SELECT database_name, schema_name, table_name, list(referenced_table) AS parents
    FROM duckdb_constraints()
    WHERE constraint_type = 'FOREIGN KEY'
    GROUP BY ALL
) USING (database_name, schema_name, table_name)
WHERE database_name = current_database()
GROUP BY ALL
ORDER BY ALL
