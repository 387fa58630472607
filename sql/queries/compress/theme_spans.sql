-- Where the arguments of a collection's selected themes stand.
SELECT DISTINCT sentence_id, start_token, end_token
FROM theme_arguments
JOIN theme_selection USING (collection, theme_id)
WHERE collection = $collection AND selected
