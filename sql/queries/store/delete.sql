DELETE FROM {table} WHERE {column} IN (SELECT unnest($values::VARCHAR[]))
