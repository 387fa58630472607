SELECT collection, source, reason FROM skips ORDER BY ALL
