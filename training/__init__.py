"""Commands that rebuild the shipped tables and weights."""
