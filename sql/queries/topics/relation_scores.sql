-- The total weight of the topic relations in each sentence. One that a sentence repeats counts once.
SELECT sentence_id, sum(weight) AS score
FROM (SELECT DISTINCT sentence_id, rank, weight FROM relation_instances WHERE collection = $collection)
GROUP BY sentence_id
