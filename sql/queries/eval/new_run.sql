INSERT INTO runs
SELECT coalesce(max(run), 0) + 1, $created::TIMESTAMP, $corpus::VARCHAR, $budget::VARCHAR FROM runs
RETURNING run
