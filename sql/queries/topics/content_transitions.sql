-- The transition probabilities of the collection's content model.
SELECT state, next_state, probability FROM content_transitions WHERE collection = $collection
