-- Sentences that quote someone directly and say who. A quotation's further sentences are not included.
CREATE OR REPLACE VIEW quotations AS
SELECT
    e.collection,      -- the name of the collection
    e.who AS speaker,  -- who spoke, by full name where the article gives one
    e.article,         -- its article, as in articles
    e.date,            -- the day of publication
    s.position,        -- the sentence's place in the article, from 0
    e.sentence,        -- the sentence, with its quotation
    e.document_id,     -- the article's id
    e.sentence_id      -- the sentence's id
FROM events e
JOIN sentences s ON s.sentence_id = e.sentence_id
JOIN predicates p ON p.predicate_id = e.predicate_id
JOIN tokens verb ON verb.sentence_id = p.sentence_id AND verb.position = p.token
WHERE s.quoted >= 0.25 AND NOT verb.quoted AND e.who IS NOT NULL AND NOT e.negated
  AND e."action" IN ('say', 'tell', 'add', 'ask', 'write', 'warn', 'declare', 'explain', 'recall', 'insist', 'reply')
QUALIFY row_number() OVER (PARTITION BY e.collection, e.sentence_id ORDER BY p.parent_id IS NOT NULL, p.token) = 1;
