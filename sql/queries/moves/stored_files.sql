-- Each stored file, with the versions of the articles that it gave.
SELECT coalesce(target, collection) AS target, source, any_value(digest) AS digest, list(as_read) AS versions
FROM documents LEFT JOIN files USING (collection, source)
GROUP BY ALL
ORDER BY target, source
