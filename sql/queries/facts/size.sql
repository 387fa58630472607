SELECT collection, count(*) AS claims FROM claims WHERE collection IN $collections GROUP BY collection
