"""The two topic structures of step 6: reputation in the graph (TH1), and the order of the linked list (TH2).

`python -m training.theme_graph` chooses the settings, which the paper leaves open.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from themeflow.graph.themes.coherence import Coherence
from themeflow.graph.themes.cohesion import Cohesion

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
_ITERATIONS = 200
_TOLERANCE = 1e-12


@dataclass(frozen=True)
class RadixKey:
    """One digit of the sort: a field of `ListScores`, cut into `buckets` of equal size."""

    score: str
    descending: bool
    buckets: int


# The most significant digit first.
LIST_KEYS = (
    RadixKey("cohesion", True, 2),
    RadixKey("density", True, 2),
    RadixKey("discourse", True, 4),
    RadixKey("position", False, 8),
)


@dataclass(frozen=True, slots=True)
class ListScores:
    """Scores 1 to 4 of a theme."""

    position: float
    density: float
    cohesion: float
    discourse: float


def list_scores(
    positions: Mapping[str, float], cohesion: Sequence[Cohesion], coherence: Sequence[Coherence]
) -> dict[str, ListScores]:
    """The scores of each theme in `positions`, which has its mean place as a share of its articles' lengths."""
    neighbours = Counter(edge.source for edge in cohesion)
    most = max(neighbours.values(), default=1)
    ties: Counter[str] = Counter()
    for tie in cohesion:
        ties[tie.source] += tie.count
    totals: Counter[str] = Counter()
    for edge in coherence:
        totals[edge.relation] += edge.count
    discourse = dict.fromkeys(positions, 0.0)
    for edge in coherence:
        for theme in (edge.source, edge.target):
            discourse[theme] += edge.count / totals[edge.relation]
    return {
        theme: ListScores(round(position, 9), neighbours[theme] / most, ties[theme], round(discourse[theme], 9))
        for theme, position in positions.items()
    }


def radix_sort(scores: Mapping[str, ListScores], keys: Sequence[RadixKey] = LIST_KEYS) -> list[str]:
    """TH2: a stable pass for each digit, the least significant first. Themes that tie keep the order given."""
    order = list(scores)
    for key in reversed(keys):
        values = {theme: getattr(each, key.score) * (-1 if key.descending else 1) for theme, each in scores.items()}
        ranked = sorted(values.values())
        buckets: list[list[str]] = [[] for _ in range(key.buckets)]
        for theme in order:
            buckets[bisect_left(ranked, values[theme]) * key.buckets // len(order)].append(theme)
        order = [theme for bucket in buckets for theme in bucket]
    return order


def reputation(sources: Indexes, targets: Indexes, weights: Floats, prior: Floats, damping: float) -> Floats:
    """TH1: weighted PageRank that restarts in proportion to `prior`. Themes with no links are removed, and get 0."""
    size = len(prior)
    leaving = np.bincount(sources, weights, size)
    linked = leaving + np.bincount(targets, weights, size) > 0
    if not linked.any():
        return np.zeros(size)
    restart = prior * linked if prior[linked].any() else linked.astype(np.float64)
    restart = restart / restart.sum()
    rank: Floats = restart
    shares = weights / np.where(leaving > 0, leaving, 1)[sources]
    for _ in range(_ITERATIONS):
        followed = damping * np.bincount(targets, rank[sources] * shares, size)
        previous, rank = rank, followed + (1 - followed.sum()) * restart
        if np.abs(rank - previous).sum() < _TOLERANCE:
            break
    return rank
