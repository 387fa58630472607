"""Whether a sentence can open a brief, stands alone, is worth its words and is still current."""
