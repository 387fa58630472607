"""The graph of a collection, and the two engines that store it."""
