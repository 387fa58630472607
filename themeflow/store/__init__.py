"""The DuckDB side of a workspace."""
