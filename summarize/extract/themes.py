"""Extraction by themes: EM5 on the graph (TH1) and EM6 on the linked list (TH2)."""

import numpy as np

from themeflow.summarize.collection import Collection
from themeflow.summarize.theme_graph import ThemeGraph, theme_graph
from themeflow.summarize.vectors import Floats


def by_theme_graph(collection: Collection) -> Floats:
    """EM5: a theme's relevance rank is its reputation, from the edges that the graph holds now."""
    graph = collection.shared(theme_graph)
    return sentence_relevance(graph, graph.reputations())


def by_theme_list(collection: Collection) -> Floats:
    """EM6: a theme counts for one over its position in the list."""
    graph = collection.shared(theme_graph)
    return sentence_relevance(graph, 1 / graph.list_positions)


def sentence_relevance(graph: ThemeGraph, worth: Floats) -> Floats:
    """R_S: over a sentence's themes, the sum of each one's worth times the weights of its arguments there."""
    return np.bincount(graph.rows, worth[graph.themes] * graph.coverage, graph.sentence_count).astype(np.float64)
