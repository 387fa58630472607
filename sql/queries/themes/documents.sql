-- The documents that state each of some themes.
SELECT DISTINCT theme_id, document_id
FROM theme_members JOIN sentences USING (sentence_id)
WHERE collection = $collection AND list_contains($themes, theme_id)
