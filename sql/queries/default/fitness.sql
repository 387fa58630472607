SELECT sentence_id, 0.3::DOUBLE AS opener, 0.5::DOUBLE AS alone, 0.5::DOUBLE AS worth FROM sentences WHERE sentence_id IN $ids AND $collection <> ''
