SELECT collection, sentence_id, start_char, job, fact, weight FROM jobs WHERE collection IN $collections
