-- Forget the skips of the files just met, and those of the folders above them, which could evidently be listed.
WITH parts AS (SELECT collection, string_split(source, '/') AS names FROM incoming),
met AS (
    SELECT DISTINCT collection, array_to_string(names[:depth], '/') AS source
    FROM (SELECT *, generate_subscripts(names, 1) AS depth FROM parts)
)
DELETE FROM skips USING met WHERE skips.collection = met.collection AND skips.source = met.source
