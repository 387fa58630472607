"""Whether a sentence can open a brief, stands alone, and is worth its words: learned from model-labelled sentences."""
