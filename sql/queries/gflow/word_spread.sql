SELECT word, spread FROM word_spread WHERE collection = $collection ORDER BY word
