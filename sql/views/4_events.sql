-- Who did what to whom: one row for each verb that states something. A passive is turned round.
-- A row is the article's own statement of fact only where `modal` is NULL.
CREATE OR REPLACE VIEW events AS
WITH roles AS (
    SELECT predicate_id,
           arg_min(regexp_replace(text, '^by ', ''), start_token) FILTER (role = 'ARG0') AS who,
           arg_min(text, start_token) FILTER (role = 'ARG1') AS whom,
           arg_min(text, start_token) FILTER (role = 'ARG2') AS other,
           arg_min(text, start_token) FILTER (role = 'ARGM-TMP') AS "time",
           arg_min(text, start_token) FILTER (role = 'ARGM-LOC') AS place
    FROM arguments
    GROUP BY predicate_id
), told AS (
    SELECT s.collection, p.predicate_id, t.status, t.speaker, n.clear,
           coalesce(n.who, r.who) AS who, coalesce(n.whom, r.whom) AS whom, r.other, r."time", r.place,
           coalesce(t.negated, p.negated) AS negated, p.lemma, s.sentence_id,
           s.article, s.date, s.sentence, s.origin_id, s.document_id,
           nullif(concat_ws(' ', CASE
               WHEN t.status = 'reported' OR t.status = 'future' AND t.speaker IS NOT NULL THEN 'reportedly'
               WHEN t.status = 'alleged' THEN 'allegedly'
               WHEN t.status = 'opinion' THEN 'arguably'
               WHEN t.status = 'denied' THEN '(denied)'
               WHEN t.status = 'question' THEN '(asked whether)'
               WHEN t.status = 'hypothetical' AND coalesce(p.modal, 'will') = 'will' THEN 'hypothetically'
           END, coalesce(p.modal, CASE WHEN t.status = 'future' THEN 'is to' END)), '') AS modal
    FROM article_sentences s
    JOIN predicates p ON p.sentence_id = s.sentence_id
    LEFT JOIN roles r ON r.predicate_id = p.predicate_id
    LEFT JOIN stances t ON t.collection = s.collection AND t.sentence_id = p.sentence_id AND t.token = p.token
    LEFT JOIN participants n ON n.collection = s.collection AND n.predicate_id = p.predicate_id
)
SELECT
    collection,         -- the name of the collection
    who,                -- the doer (ARG0); a pronoun or a short name gives way to the full name where that is certain
    lemma AS "action",  -- the verb, in its dictionary form: 'arrest', 'call off'
    whom,               -- who or what it was done to (ARG1), named likewise; also the subject of 'die' or 'be'
    other,              -- the recipient, result or quality (ARG2), as written
    "time",             -- when, as written
    place,              -- where, as written
    negated,            -- whether it is told as not happening: 'did not sign', 'failed to sign'
    modal,              -- all that keeps it from being a plain fact: 'will', 'may', 'allegedly', '(denied)'
    article,            -- its article, as in articles
    date,               -- the day of publication
    sentence,           -- the sentence
    origin_id,          -- shared by syndicated copies
    document_id,        -- the article's id
    sentence_id,        -- the sentence's id
    predicate_id,       -- the event's id
    status,             -- asserted, reported, alleged, denied, hypothetical, future, question or opinion
    speaker,            -- who says, alleges or denies it; NULL for the writer, or when the text is unclear
    clear               -- whether who, action and whom make a statement without the rest of the sentence
FROM told;
