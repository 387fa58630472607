// What each candidate needs from the sentence before it.
MATCH (s:Sentence)
WHERE s.workspace = $workspace AND s.collection = $collection AND s.id IN $ids
RETURN s.id AS id, s.needs AS needs
