"""Extraction by themes: EM5 on the graph (TH1) and EM6 on the linked list (TH2)."""

from scipy.sparse import csr_array

from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.theme_graph import ThemeGraph, theme_graph
from themeflow.summarize.vectors import Floats


def by_theme_graph(collection: Collection) -> csr_array:
    """EM5: a theme's relevance rank is its reputation, from the edges that the graph holds now."""
    graph = collection.shared(theme_graph)
    return sentence_relevance(graph, graph.reputations())


def by_theme_list(collection: Collection) -> csr_array:
    """EM6: a theme counts for one over its position in the list."""
    graph = collection.shared(theme_graph)
    return sentence_relevance(graph, 1 / graph.list_positions)


def sentence_relevance(graph: ThemeGraph, worth: Floats) -> csr_array:
    """The terms of R_S, by sentence and theme: the theme's worth times the weights of its arguments there."""
    terms = worth[graph.themes] * graph.coverage
    return csr_array((terms, (graph.rows, graph.themes)), (graph.sentence_count, len(worth)))
