-- The files that a table names. Texts, frames and standard input have labels, which are no paths.
SELECT DISTINCT source FROM {table} WHERE starts_with(source, '/')
