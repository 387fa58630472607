"""The story model: which sentences state one fact, and what still stands."""
