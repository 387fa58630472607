-- Reported figures by day, one for each value that a measure was given on a day. Measures that only a
-- number tells apart, such as 'dead' and 'dead #2', share a name.
SELECT regexp_replace(measure, ' #\d+$', '') AS name, measure, date, value,
       arg_min(text, (sentence_id, start_char)) AS text, min(sentence_id) AS sentence_id,
       bool_and(outdated) AS outdated, bool_or(latest) AS latest, bool_or(disputed) AS disputed
FROM figures
WHERE collection = $collection AND stance = 'report' AND bound <> 'vague'
GROUP BY measure, date, value
ORDER BY date NULLS LAST, latest, value, measure
