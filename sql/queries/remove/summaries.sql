-- The summaries that `eval` kept of a collection quote its articles. Their scores stay.
DELETE FROM run_summaries WHERE topic IN (SELECT collection FROM incoming)
