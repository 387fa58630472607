-- What the story model says of each candidate as a whole.
WITH own AS (
    SELECT sentence_id, document_id, quoted FROM sentences
    SEMI JOIN (SELECT document_id FROM documents WHERE collection = $collection) USING (document_id)
    WHERE sentence_id IN $ids
),
days AS (
    SELECT sentence_id, bool_or(relative AND unit = 'day') AS of_its_day, bool_or(NOT relative OR unit = 'year') AS of_old
    FROM times SEMI JOIN own USING (document_id, sentence_id)
    GROUP BY sentence_id
),
words AS MATERIALIZED (FROM tokens SEMI JOIN own USING (document_id, sentence_id)),
forms AS (
    SELECT word.sentence_id,
        bool_or(word.tag IN ('VBZ', 'VBP') AND NOT word.quoted) AS "form present",
        bool_or(word.tag = 'MD') AS "form modal",
        bool_or(word.dep = 'aux' AND word.lemma = 'be' AND above.tag = 'VBG') AS "form progressive",
        bool_or(word.dep = 'aux' AND word.lemma = 'have' AND word.tag <> 'VBD') AS "form perfect",
        bool_or(word.dep = 'aux' AND word.lemma = 'have' AND word.tag = 'VBD') AS "form pluperfect",
        bool_or(word.dep = 'xcomp' AND (above.lemma = 'be' OR above.tag IN ('VBN', 'JJ'))) AS "form awaited",
        bool_or(word.dep = 'xcomp') AS "form infinitive",
        bool_or(word.dep = 'ROOT' AND word.tag = 'VBD') AS "form past",
        bool_or(word.dep = 'neg' OR word.lemma = 'no') AS "form negative",
        bool_or(word.tag = 'RB' AND word.lemma IN ('now', 'still', 'yet', 'far', 'soon', 'currently')) AS "form passing",
        bool_or(word.dep = 'det' AND word.lemma = 'the' AND above.dep LIKE 'nsubj%' AND above.pos = 'NOUN') AS "form the subject",
        bool_or(word.dep = 'det' AND word.lemma IN ('this', 'these') AND word.entity = '') AS "form pointing",
        count_if(word.dep = 'det' AND word.lemma = 'the' AND above.pos = 'NOUN') / 3 AS "form definites",
        count_if(word.dep = 'det' AND word.lemma IN ('a', 'an')) / 3 AS "form indefinites",
        bool_or(word.dep = 'appos') AS "form apposition",
        bool_or(word.entity = 'PERSON') AS "form person",
        bool_or(word.entity IN ('CARDINAL', 'PERCENT', 'QUANTITY', 'MONEY')) AS "form number"
    FROM words AS word JOIN words AS above ON above.sentence_id = word.sentence_id AND above.position = word.head
    GROUP BY word.sentence_id
)
SELECT sentence_id, forms.* EXCLUDE (sentence_id), lemma, quoted, status,
    coalesce(opener, 0.05) AS opener, coalesce(alone, 0.4) AS alone, coalesce(worth, 0.2) AS worth,
    coalesce(of_its_day, false) AS of_its_day, coalesce(of_old, false) AS of_old,
    sentence_id IN (
        SELECT earlier_sentence_id FROM theme_changes WHERE collection = $collection AND kind <> 'figure'
    ) AS overtaken
FROM own
LEFT JOIN (FROM fitness WHERE collection = $collection) USING (sentence_id)
LEFT JOIN (SELECT sentence_id, status FROM voices WHERE collection = $collection) USING (sentence_id)
LEFT JOIN (FROM assertions SEMI JOIN own USING (document_id, sentence_id)) USING (sentence_id)
LEFT JOIN days USING (sentence_id)
LEFT JOIN forms USING (sentence_id)
