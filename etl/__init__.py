"""From files to frames: readers, parsing, annotations and topic representations."""
