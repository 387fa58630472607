SELECT stage, recipe, model FROM recipes ORDER BY ALL
