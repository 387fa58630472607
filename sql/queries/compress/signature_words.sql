-- The single words of a collection's topic signature.
SELECT term, weight FROM signatures WHERE collection = $collection AND length = 1
