DELETE FROM manual_edits
WHERE store = $store AND collection IN (SELECT unnest($collections::VARCHAR[]))
RETURNING collection
