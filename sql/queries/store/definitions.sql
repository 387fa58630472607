-- The SQL behind each view and macro, the user's included.
SELECT lower(view_name) AS name, sql AS body FROM duckdb_views() WHERE NOT internal
UNION ALL
SELECT lower(function_name), macro_definition FROM duckdb_functions() WHERE NOT internal AND macro_definition IS NOT NULL
