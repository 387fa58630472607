-- The dated sentences that a timeline may show, the best first. `main` ones mainly tell the story's main event,
-- and `main_chars` place its mentions. A sentence with no day of its own is a candidate only for that event.
WITH main AS (SELECT theme_id FROM main_events WHERE collection = $collection),
named AS (
    SELECT members.sentence_id, list(start_char) AS main_chars
    FROM theme_members AS members
    SEMI JOIN main USING (theme_id)
    JOIN event_words ON event_id = predicate_id
    WHERE collection = $collection
    GROUP BY members.sentence_id
),
broke AS (
    SELECT sentence_id, start_char, max(weight) AS breaking
    FROM jobs WHERE collection = $collection AND job = 'breaking' GROUP BY ALL
),
dated AS (
    SELECT sentence_id, document_id, date, sentences.position, sentences.text, day, basis, event_days.start_char AS verb_char,
        time_char, theme_id, witnesses, document_count, coalesce(breaking, 0) AS breaking,
        opener AS opens, alone AS stands, worth AS tells,
        coalesce(relevance, 0) AS relevance, theme_id IN (FROM main) AS main,
        coalesce(main_chars, []) AS main_chars,
        (SELECT min(lemma) FROM tokens WHERE tokens.sentence_id = event_days.sentence_id AND head = token AND dep LIKE 'nsubj%') AS subject
    FROM event_days
    LEFT JOIN broke USING (sentence_id, start_char)
    JOIN sentences USING (sentence_id)
    JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
    LEFT JOIN named USING (sentence_id)
    JOIN fitness USING (collection, sentence_id)
    JOIN voices USING (collection, sentence_id)
    JOIN theme_clusters USING (collection, theme_id)
    LEFT JOIN (SELECT collection, theme_id, relevance FROM themes) USING (collection, theme_id)
    WHERE collection = $collection AND usable AND NOT voices.opinion
)
SELECT *, round(
    stands * tells * if(basis = 'said', 0.7, 1) * (1 + 0.4 * relevance + 0.3 * opens + 0.2 * ln(greatest(witnesses, 1))), 6
) AS score
FROM dated
WHERE basis IN ('stated', 'said') OR len(main_chars) > 0 OR opens > 0.3
QUALIFY row_number() OVER (PARTITION BY len(main_chars) > 0, basis = 'by' ORDER BY score DESC, sentence_id) <= $most
ORDER BY score DESC, sentence_id
