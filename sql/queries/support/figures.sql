SELECT sentence_id, kind, measure, value, text, latest
FROM figures
WHERE collection = $collection AND stance = 'report' AND list_contains($ids, sentence_id)
