"""Orderers: each takes a collection and chosen sentences, and returns the same picks in reading order."""
