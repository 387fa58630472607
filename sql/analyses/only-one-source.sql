-- What only one source says: sentences with no theme that an independent article shares.
-- A paraphrase can be missed, so they are ranked by `own_words`, their content words that no other source uses.
-- needs: theme_relevance, origins
-- param article: text = ""; Words in the article's file name.
-- param per_article: integer = 2; The most sentences from one article.
-- param top: integer = 20; The most rows.
WITH stated AS (
    SELECT *, min(origin_id) OVER same = max(origin_id) OVER same AS alone
    FROM theme_sentences
    WHERE collection = $collection
    WINDOW same AS (PARTITION BY theme_id)
), lone AS (
    SELECT sentence_id, max(relevance) AS relevance FROM stated GROUP BY sentence_id HAVING bool_and(alone)
), words AS (
    SELECT DISTINCT t.sentence_id, t.lemma, min(a.origin_id) OVER same = max(a.origin_id) OVER same AS alone
    FROM articles a
    JOIN tokens t ON t.document_id = a.document_id
    WHERE a.collection = $collection AND NOT t.stop
    WINDOW same AS (PARTITION BY t.lemma)
), found AS (
    SELECT s.article, s.date, s.sentence, s.sentence_id, s.origin_id, l.relevance,
           count(*) FILTER (w.alone) AS own_words
    FROM lone l
    JOIN article_sentences s ON s.collection = $collection AND s.sentence_id = l.sentence_id
    JOIN words w ON w.sentence_id = l.sentence_id
    WHERE s.usable AND contains(lower(s.article), lower($article))
    GROUP BY s.article, s.date, s.sentence, s.sentence_id, s.origin_id, l.relevance
    HAVING own_words >= 0.25 * count(*)
    QUALIFY row_number() OVER (PARTITION BY s.sentence ORDER BY s.date, s.sentence_id) = 1
)
SELECT article, date, own_words, sentence
FROM found
QUALIFY row_number() OVER (PARTITION BY origin_id ORDER BY own_words DESC, relevance DESC, sentence_id) <= $per_article
ORDER BY own_words DESC, relevance DESC, sentence_id
LIMIT $top
