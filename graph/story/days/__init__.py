"""The day on which each sentence's event happened."""
