INSERT INTO settings SELECT 'erasure', 'due' EXCEPT FROM settings
