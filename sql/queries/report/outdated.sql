-- Where these sentences give a figure that a later one replaces.
SELECT sentence_id, start_char
FROM figures
WHERE collection = $collection AND sentence_id IN $ids AND outdated
