-- The themes that the decision tree does not select.
SELECT theme_id FROM theme_selection WHERE collection = $collection AND NOT selected
