SELECT collection, sum(strlen(text))::BIGINT AS bytes FROM documents WHERE collection IN $collections GROUP BY collection
