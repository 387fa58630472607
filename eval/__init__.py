"""Measures of summary quality, and the corpora that they run on."""
