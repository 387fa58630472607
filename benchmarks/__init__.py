"""Commands that measure quality and speed, and regenerate the tables in the docs."""
