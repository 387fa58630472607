-- The articles that do not tell the collection's story.
SELECT document_id FROM origins WHERE collection = $collection AND NOT on_topic
