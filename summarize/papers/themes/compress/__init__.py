"""Compressors: each shortens a sentence by a list of edits."""
