-- Collections that were given other bytes of the files just read. Here `incoming.collection` is a file's target.
SELECT DISTINCT other.collection, other.source
FROM incoming
JOIN files AS latest ON latest.target = incoming.collection AND latest.source = incoming.source
JOIN files AS other ON other.source = latest.source AND other.digest <> latest.digest
ORDER BY ALL
