-- For each chosen sentence, the closest supporting sentence of each other source, from articles on the topic.
-- Copies of one article are one source, and so are the articles that reuse a sentence.
-- `$as_cut` has the further pairs, as 'id other', whose support holds once the chosen sentence is cut.
WITH sources AS (
    SELECT sentence_id, told.origin_id AS origin_id, article.origin_id AS article_id, on_topic, document_id
    FROM sentence_origins told
    JOIN sentences USING (sentence_id)
    JOIN origins article USING (collection, document_id)
    WHERE collection = $collection
), best AS (
    SELECT facts.sentence_id, other_id, claims.start_char, score, other.article_id
    FROM same_facts facts
    JOIN claims USING (collection, sentence_id)
    JOIN sources own ON own.sentence_id = facts.sentence_id
    JOIN sources other ON other.sentence_id = other_id
    WHERE collection = $collection AND list_contains($ids, facts.sentence_id) AND other.on_topic
      AND (supports OR list_contains($as_cut::VARCHAR[], facts.sentence_id || ' ' || other_id))
      AND other.origin_id NOT IN (own.origin_id, own.article_id) AND other.article_id <> own.article_id
    QUALIFY row_number() OVER (
        PARTITION BY facts.sentence_id, other.origin_id ORDER BY other.document_id <> other.origin_id, score DESC, other_id
    ) = 1
)
SELECT sentence_id, other_id, start_char
FROM best
QUALIFY row_number() OVER (PARTITION BY sentence_id, article_id ORDER BY score DESC, other_id) = 1
