"""What still stands: which statements a later one supersedes or retracts, and which sources dispute."""
