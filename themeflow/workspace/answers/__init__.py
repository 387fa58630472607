"""What a workspace answers from its stores, beside single summaries."""
