-- Who did what to whom: one row for each verb that states something. A passive is turned round.
CREATE OR REPLACE VIEW events AS
WITH fillers AS (
    SELECT a.predicate_id, a.role, a.start_token,
           coalesce(
               CASE WHEN a.role IN ('ARG0', 'ARG1') AND NOT contains(a.text, ' and ')
                    THEN coalesce(m.entity, CASE WHEN m.kind = 'pronoun' THEN opening.text END) END,
               CASE WHEN a.role = 'ARG0' THEN regexp_replace(a.text, '^by ', '') ELSE a.text END
           ) AS words
    FROM arguments a
    LEFT JOIN mentions m ON m.sentence_id = a.sentence_id AND m.head = a.head
    LEFT JOIN mentions opening ON opening.mention_id = m.chain_id
), roles AS (
    SELECT predicate_id,
           arg_min(words, start_token) FILTER (role = 'ARG0') AS who,
           arg_min(words, start_token) FILTER (role = 'ARG1') AS whom,
           arg_min(words, start_token) FILTER (role = 'ARG2') AS other,
           arg_min(words, start_token) FILTER (role = 'ARGM-TMP') AS "time",
           arg_min(words, start_token) FILTER (role = 'ARGM-LOC') AS place
    FROM fillers
    GROUP BY predicate_id
)
SELECT
    s.collection,         -- the name of the collection
    r.who,                -- the doer (ARG0); a pronoun or a short name gives way to the full name
    p.lemma AS "action",  -- the verb, in its dictionary form: 'arrest', 'call off'
    r.whom,               -- who or what it was done to (ARG1), named likewise; also the subject of 'die' or 'be'
    r.other,              -- the recipient, result or quality (ARG2), as written
    r."time",             -- when, as written
    r.place,              -- where, as written
    p.negated,            -- whether it is denied
    p.modal,              -- its modal verb: 'will', 'may'
    s.article,            -- its article, as in articles
    s.date,               -- the day of publication
    s.sentence,           -- the sentence
    s.origin_id,          -- shared by syndicated copies
    s.document_id,        -- the article's id
    s.sentence_id,        -- the sentence's id
    p.predicate_id        -- the event's id
FROM article_sentences s
JOIN predicates p ON p.sentence_id = s.sentence_id
LEFT JOIN roles r ON r.predicate_id = p.predicate_id;
