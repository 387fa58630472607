-- The developments, corrections and figures that stand at the end of the story, the newest first.
-- Each row has the sentence that best tells the change, and one of those that it replaces or follows.
-- needs: standing
-- param about: text = ""; Words in either sentence.
-- param top: integer = 15; The most rows.
WITH told AS (
    SELECT sentence_id, min(date) AS date, min(article) AS article, min(sentence) AS sentence, min(position) AS position
    FROM article_sentences
    WHERE collection = $collection
    GROUP BY sentence_id
), changes AS (
    SELECT *, (earlier_sentence_id, earlier_start_char) IN (
        SELECT (sentence_id, start_char) FROM overtaken WHERE collection = $collection
    ) AS misleads
    FROM theme_changes
    WHERE collection = $collection AND relation <> 'disputes' AND stands
)
SELECT later.date, string_agg(DISTINCT kind, ', ' ORDER BY kind) AS change, later.article, later.sentence,
       count(DISTINCT earlier.sentence_id) FILTER (misleads) AS overtakes,
       first(earlier.sentence ORDER BY NOT misleads, earlier.position, earlier.date, earlier.sentence_id) AS earlier
FROM changes
JOIN told later USING (sentence_id)
JOIN told earlier ON earlier.sentence_id = changes.earlier_sentence_id
WHERE contains(lower(later.sentence), lower($about)) OR contains(lower(earlier.sentence), lower($about))
GROUP BY later.sentence_id, later.date, later.article, later.sentence
ORDER BY later.date DESC NULLS LAST, overtakes DESC, later.article, later.sentence_id
LIMIT $top
