SELECT term, kind, chance, uses, opening FROM concepts WHERE collection = $collection
