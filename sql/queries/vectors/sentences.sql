-- The distinct usable sentences of some documents, each with its vector if this encoder has met it in any document.
WITH wanted AS (
    SELECT DISTINCT document_id, left(md5(text), 16) AS digest, text
    FROM sentences
    WHERE usable AND document_id IN (SELECT unnest($ids::VARCHAR[]))
),
known AS (
    SELECT digest, any_value(vector) AS vector
    FROM sentence_vectors
    WHERE digest IN (SELECT digest FROM wanted)
        AND document_id IN (SELECT document_id FROM document_signs WHERE encoder = $encoder)
    GROUP BY digest
)
SELECT document_id, digest, text, vector FROM wanted LEFT JOIN known USING (digest) ORDER BY document_id, digest
