-- The state of each sentence in the collection's content model.
SELECT sentence_id, state FROM content_states WHERE collection = $collection
