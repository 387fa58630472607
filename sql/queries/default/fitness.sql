SELECT sentence_id, opener, alone, worth FROM fitness WHERE collection = $collection AND sentence_id IN $ids
