-- What fills the slots of the collection's frames.
SELECT frame, slot, sentence_id, head, lemma, target FROM frame_fills WHERE collection = $collection
