"""Extractors: each scores every sentence of a collection."""
