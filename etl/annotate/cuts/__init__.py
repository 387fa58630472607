"""Trimming for the default method: what a sentence may lose, and what it must lose outside its article."""
