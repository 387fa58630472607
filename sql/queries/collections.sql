SELECT DISTINCT collection FROM documents ORDER BY collection
