INSERT INTO recipes FROM incoming EXCEPT FROM recipes
