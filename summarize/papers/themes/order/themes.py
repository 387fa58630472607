"""Ordering by themes: OM3 along the linked list (TH2) and OM4 along the graph's edges (TH1)."""

from collections.abc import Sequence

import numpy as np

from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.theme_graph import ThemeGraph, theme_graph
from themeflow.summarize.vectors import PLACES, Floats


def order_by_theme_list(collection: Collection, rows: Sequence[int]) -> list[int]:
    """OM3."""
    graph = collection.shared(theme_graph)
    return by_first_theme(graph, graph.list_positions, rows)


def order_by_theme_graph(collection: Collection, rows: Sequence[int]) -> list[int]:
    """OM4."""
    graph = collection.shared(theme_graph)
    return by_first_theme(graph, walk_themes(graph, rows), rows)


def by_first_theme(graph: ThemeGraph, places: Floats, rows: Sequence[int]) -> list[int]:
    """A sentence stands where the first of its themes does, or last without one. Ties keep the story's order."""
    first = np.full(graph.sentence_count, np.inf)
    np.minimum.at(first, graph.rows, places[graph.themes])
    return sorted(rows, key=lambda row: (first[row], row))


def walk_themes(graph: ThemeGraph, rows: Sequence[int]) -> Floats:
    """The step at which each theme of these sentences is reached.

    The walk starts at the best reputation and takes the heaviest edge to a theme not yet visited. Where
    there is none, it starts again.
    """
    reputations = graph.reputations()
    steps = np.full(len(reputations), np.inf)
    left = np.unique(graph.themes[np.isin(graph.rows, rows)])
    left = left[np.argsort(-reputations[left], kind="stable")]
    pull = np.zeros(len(reputations))
    for step in range(len(left)):
        theme = left[pull[left].round(PLACES).argmax()]
        steps[theme], left = step, left[left != theme]
        leaving = graph.sources == theme
        pull = np.bincount(graph.targets[leaving], graph.weights[leaving], len(reputations)).astype(np.float64)
    return steps
