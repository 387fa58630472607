"""A story's main events, each once, on the day that it happened."""
