-- The unread sentences that put right something that the reader has met, and the word that does it.
-- Those of one `fact` tell one correction. A lower `turn` comes first.
WITH changes AS (
    SELECT *, earlier_sentence_id || ':' || earlier_start_char AS fact
    FROM theme_changes
    WHERE collection = $collection AND stands AND earlier_sentence_id IN $read AND kind <> 'figure'
        AND (relation = 'retracts' OR kind IN ('correction', 'denial'))
),
counted AS (FROM figures WHERE collection = $collection AND bound <> 'vague')
SELECT if(kind = 'denial', 3, 0) AS turn, fact, sentence_id, start_char
FROM changes
WHERE fact NOT IN (SELECT fact FROM changes WHERE sentence_id IN $read)
UNION ALL
SELECT if(central, 1, 2), measure, sentence_id, start_char
FROM counted
WHERE latest
    AND measure IN (SELECT measure FROM counted WHERE outdated AND sentence_id IN $read)
    AND measure NOT IN (SELECT measure FROM counted WHERE latest AND sentence_id IN $read)
UNION ALL
-- A figure or a day that is revised outside the story's measures.
SELECT 2, earlier_sentence_id || ':' || earlier_start_char, sentence_id, start_char
FROM theme_changes
WHERE collection = $collection AND stands AND kind = 'figure' AND relation <> 'disputes'
    AND earlier_sentence_id IN $read AND sentence_id NOT IN $read
    AND (sentence_id, start_char) NOT IN (SELECT (sentence_id, start_char) FROM counted)
ORDER BY ALL
