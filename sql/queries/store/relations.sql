SELECT table_name AS name, table_type = 'VIEW' AS is_view FROM information_schema.tables WHERE table_schema = 'main'
