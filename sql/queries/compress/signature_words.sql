-- The first single words of a collection's topic signature.
SELECT term FROM signatures WHERE collection = $collection AND length = 1 ORDER BY rank LIMIT $count
