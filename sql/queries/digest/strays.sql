-- The opening sentences of the articles that tell another story than the collection's main one.
SELECT story, sentence_id
FROM origins JOIN sentences USING (document_id)
WHERE collection = $collection AND NOT on_topic AND usable AND position < 2
ORDER BY ALL
