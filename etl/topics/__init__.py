"""What a collection is about: the paper's topic representations, concept weights, and grouping into stories."""
