SELECT sentence_id, start_char, job, fact, weight FROM jobs WHERE collection = $collection AND sentence_id IN $ids
