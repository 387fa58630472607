"""Summarizers, and the registry that names them."""
