-- Each person, body or place of each collection, with one identity across the workspace.
CREATE OR REPLACE VIEW entities AS
WITH accounts AS (
    FROM (SELECT DISTINCT name_id, traits FROM entity_profiles WHERE whole)
    SELECT name_id, traits, left(md5(array_to_string(traits, ' ')), 6) AS mark,
           list_distinct([split_part(trait, ':', 1) FOR trait IN traits]) AS aspects
    QUALIFY count(*) OVER (PARTITION BY name_id) > 1
),
-- Two accounts conflict when both tell of some aspect, and agree on no value of it.
pairs AS (
    FROM accounts a JOIN accounts b USING (name_id)
    SELECT name_id, a.mark, b.mark AS other, len(list_intersect(a.aspects, b.aspects))
        > len(list_distinct([split_part(trait, ':', 1) FOR trait IN list_intersect(a.traits, b.traits)])) AS conflict
),
fits AS (
    FROM pairs SELECT name_id, mark, list(other) FILTER (NOT conflict) AS fitting
    GROUP BY name_id, mark
    QUALIFY bool_or(bool_or(conflict)) OVER (PARTITION BY name_id)
),
-- Namesakes are told apart by whom they could be. So one that could be either of two is taken for neither.
namesakes AS (
    FROM fits JOIN accounts USING (name_id, mark)
    SELECT name_id, traits, min(mark) OVER (PARTITION BY name_id, list_sort(fitting)) AS mark
)
SELECT
    p.collection,   -- the name of the collection
    p.name AS entity,  -- what the collection calls it in full
    p.type AS entity_type,  -- PERSON, ORG, GPE, ...; NULL when unknown
    p.description,  -- a person's commonest title or role, as written
    p.name_id || CASE WHEN p.whole THEN coalesce('#' || n.mark, '') ELSE '@' || p.collection || '/' || p.entity_id END AS identity,  -- the same in every collection that has it
    p.entity_id     -- its id in the collection, and that of its Entity node
FROM entity_profiles p
LEFT JOIN namesakes n ON n.name_id = p.name_id AND n.traits = p.traits;
