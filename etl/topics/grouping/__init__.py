"""Sorting a heap of articles into stories, from their raw text."""
