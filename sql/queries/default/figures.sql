-- The candidates' figures. `urgency`, from 0 to 1, is how much a latest figure is owed a place in the summary:
-- in full for a death toll that a third of the articles open with an outdated number for.
SELECT sentence_id, start_char, end_char, measure,
    latest::INTEGER * if(bound = 'vague', 0, if(kind = 'dead', 1, 0.4)) * least(1, 3 * replaced / (
        SELECT greatest(count(DISTINCT origin_id), 1) FROM origins WHERE collection = $collection AND on_topic
    )) AS urgency
FROM figures
WHERE collection = $collection AND sentence_id IN $ids
ORDER BY ALL
