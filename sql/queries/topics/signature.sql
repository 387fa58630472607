-- A collection's topic signature.
SELECT term, length, weight FROM signatures WHERE collection = $collection
