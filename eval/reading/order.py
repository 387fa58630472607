"""Kendall's tau, for judging an order of sentences against a reference order."""

from collections.abc import Hashable, Sequence
from itertools import combinations

from themeflow.errors import ThemeflowError


def kendall_tau(order: Sequence[Hashable], reference: Sequence[Hashable]) -> float:
    """From 1 (the reference's order) to -1 (its reverse), over the items that both have. Fewer than two give 1."""
    if len(set(order)) < len(order) or len(set(reference)) < len(reference):
        raise ThemeflowError("Kendall's tau needs orders that list each item once.")
    place = {item: i for i, item in enumerate(reference)}
    places = [place[item] for item in order if item in place]
    pairs = len(places) * (len(places) - 1) // 2
    return 1 - 2 * sum(a > b for a, b in combinations(places, 2)) / pairs if pairs else 1.0
