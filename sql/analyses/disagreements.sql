-- Where sources contradict one another: a denial, figures of one day that differ, or a claim that was later withdrawn.
-- needs: standing
-- param about: text = ""; Words in either sentence.
-- param top: integer = 20; The most rows.
WITH told AS (
    SELECT sentence_id, min(date) AS date, min(article) AS article, min(sentence) AS sentence, min(position) AS position
    FROM article_sentences
    WHERE collection = $collection
    GROUP BY sentence_id
)
SELECT kind, one.date, one.article, one.sentence,
       other.date AS other_date, other.article AS other_article, other.sentence AS other_sentence
FROM theme_changes
JOIN told one ON one.sentence_id = earlier_sentence_id
JOIN told other ON other.sentence_id = theme_changes.sentence_id
WHERE collection = $collection AND relation <> 'supersedes'
  AND (contains(lower(one.sentence), lower($about)) OR contains(lower(other.sentence), lower($about)))
QUALIFY row_number() OVER (PARTITION BY other.sentence ORDER BY one.position, one.date, one.sentence_id, kind) = 1
ORDER BY relation DESC, other.date DESC NULLS LAST, other.article, other.sentence_id
LIMIT $top
