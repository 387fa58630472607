"""Summaries that answer a question, or that tell only what is new: other weights and candidates for the same search."""
