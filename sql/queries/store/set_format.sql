UPDATE settings SET value = $format WHERE name = 'format'
