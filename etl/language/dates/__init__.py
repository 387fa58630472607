"""Time expressions: finding them, and resolving them to dates."""
