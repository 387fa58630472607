"""A workspace: both stores, and the runner that keeps them up to date."""
