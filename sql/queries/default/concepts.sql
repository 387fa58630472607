SELECT collection, term, kind, chance, uses, opening FROM concepts WHERE collection IN $collections
