-- The words by which the candidates do a job of the plan, or run a risk. `weight` is 1 for one in full.
WITH reports AS (
    SELECT document_id, origin_id, date
    FROM origins JOIN documents USING (collection, document_id)
    WHERE collection = $collection AND on_topic
),
-- The share of the reports that came out after each day.
days AS (
    SELECT date, 1 - sum(count(DISTINCT origin_id)) OVER (ORDER BY date) / sum(count(DISTINCT origin_id)) OVER () AS later
    FROM reports WHERE date IS NOT NULL GROUP BY date
),
words AS MATERIALIZED (
    SELECT tokens.sentence_id, tokens.position AS token, start_char, tag, dep, head, entity, entity_start, later, date
    FROM tokens
    JOIN (SELECT DISTINCT document_id, date FROM documents WHERE collection = $collection) USING (document_id)
    LEFT JOIN days USING (date)
    WHERE tokens.sentence_id IN $ids
),
counted AS (FROM figures WHERE collection = $collection AND sentence_id IN $ids),
main AS (SELECT theme_id, strength FROM main_events WHERE collection = $collection),
developments AS (
    SELECT DISTINCT sentence_id, theme_changes.start_char, kind, date, theme_id
    FROM theme_changes JOIN sentences USING (sentence_id) JOIN reports USING (document_id)
    WHERE collection = $collection AND stands AND position < 3 AND kind NOT IN ('figure', 'denial', 'outcome')
),
coming AS (
    SELECT sentence_id, start_char, later
    FROM stances JOIN words USING (sentence_id, token)
    WHERE collection = $collection AND status = 'future'
)
SELECT sentence_id, start_char, 'figure' AS job, measure AS fact, 1.0::DOUBLE AS weight FROM counted
UNION ALL
SELECT sentence_id, start_char, 'central', '', 1 FROM counted WHERE central AND latest AND bound <> 'vague'
UNION ALL
-- In full for a death toll that a third of the reports open with an outdated number for.
SELECT sentence_id, start_char, 'latest', measure,
    if(kind = 'dead', 1, 0.4) * least(1, 3 * replaced / (SELECT greatest(count(DISTINCT origin_id), 1) FROM reports))
FROM counted WHERE latest AND replaced > 0 AND bound <> 'vague'
UNION ALL
SELECT sentence_id, start_char, 'development', kind, 1 FROM developments WHERE sentence_id IN $ids
UNION ALL
-- A later article may tell the development again, in fewer words.
SELECT words.sentence_id, words.start_char, 'development', kind, 1
FROM theme_members
JOIN stances USING (collection, sentence_id, token)
JOIN words USING (sentence_id, token)
JOIN developments USING (theme_id)
WHERE collection = $collection AND words.date >= developments.date AND kind <> 'correction' AND tag IN ('VBD', 'VBN')
  AND status IN ('asserted', 'reported') AND NOT negated
UNION ALL
SELECT sentence_id, start_char, 'main', '', strength
FROM theme_members JOIN main USING (theme_id) JOIN words USING (sentence_id, token)
WHERE collection = $collection
UNION ALL
-- The lead that broke the story, by how many of the other articles come back to its event, or by their being few.
SELECT words.sentence_id, words.start_char, 'breaking', '', least(1, greatest(
    ((document_count - 1) / greatest(articles - 1, 1)) ** 2, (2 / articles) ** 1.5
))
FROM theme_members
JOIN words USING (sentence_id, token)
JOIN theme_clusters USING (collection, theme_id)
JOIN sentences ON sentences.sentence_id = words.sentence_id
JOIN reports USING (document_id),
    (SELECT count(DISTINCT document_id) AS articles, min(date) AS first_day FROM reports)
WHERE collection = $collection AND position = 0 AND tag LIKE 'VB%' AND reports.date IS NOT DISTINCT FROM first_day
UNION ALL
SELECT words.sentence_id, start_char, 'cause', '', 1
FROM causes JOIN main ON effect_id = theme_id
JOIN words ON words.sentence_id = causes.sentence_id AND token = cause_token
WHERE collection = $collection AND cue IS NOT NULL
UNION ALL
SELECT sentence_id, start_char, 'next', '', 1 FROM coming WHERE later = 0
UNION ALL
SELECT sentence_id, start_char, 'placed', '', 1 FROM words WHERE entity_start AND entity IN ('GPE', 'LOC', 'FAC')
UNION ALL
-- A forecast, or a state told in the present tense, may have passed by the time of later reports.
SELECT sentence_id, start_char, 'stale', '', later FROM coming WHERE later > 0
UNION ALL
SELECT verb.sentence_id, verb.start_char, 'stale', '', if(verb.date < (SELECT max(date) FROM developments), 1.5, 0.3 * verb.later)
FROM assertions
JOIN words AS verb USING (sentence_id, start_char)
JOIN words AS finite ON finite.sentence_id = verb.sentence_id
    AND (finite.token = verb.token OR finite.head = verb.token AND finite.dep IN ('aux', 'auxpass'))
WHERE finite.tag IN ('VBZ', 'VBP') AND verb.later > 0
