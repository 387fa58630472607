"""LexRank (Erkan and Radev 2004): PageRank over the graph of similar sentences."""

from dataclasses import dataclass

import networkx as nx
import numpy as np

from themeflow.summarize.baselines.pool import Pool, make_pool, picks_of
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick, Request
from themeflow.summarize.vectors import PLACES, Floats, Weighting, sentence_terms

DAMPING = 0.85
# Each sentence links to at most so many others, which bounds the graph.
NEIGHBOURS = 100


@dataclass(frozen=True)
class Settings:
    """Sentences are linked from a cosine of `threshold`, and repeat each other from a cosine of `repeat`."""

    weighting: Weighting
    threshold: float
    repeat: float


SETTINGS = Settings(Weighting(idf_power=0.5), threshold=0.05, repeat=0.4)


def lexrank(collection: Collection, request: Request) -> list[Pick]:
    pool = make_pool(collection.sentences, collection.shared(sentence_terms), SETTINGS.weighting, request.budget)
    return picks_of(collection, pool.rows[select(pool, SETTINGS)])


def select(pool: Pool, settings: Settings) -> list[int]:
    """Go down the ranking, and take each sentence that fits and is no repeat."""
    ranks = centralities(pool.similarity, settings.threshold)
    chosen: list[int] = []
    while (still_open := pool.open_after(chosen, settings.repeat)).any():
        chosen.append(int(np.where(still_open, ranks, -np.inf).argmax()))
    return chosen


def centralities(similarity: Floats, threshold: float) -> Floats:
    """Continuous LexRank: the stationary distribution of a walk that follows links in proportion to their cosine."""
    size = len(similarity)
    nearest = np.argsort(-similarity, axis=1, kind="stable")[:, : NEIGHBOURS + 1]
    sources, targets = np.repeat(np.arange(size), nearest.shape[1]), nearest.ravel()
    weights = similarity[sources, targets]
    # Without its link to itself, an isolated sentence cannot hoard rank.
    linked = (weights >= threshold) & (sources != targets)
    graph = nx.empty_graph(size, nx.DiGraph)
    graph.add_weighted_edges_from(zip(*(part[linked].tolist() for part in (sources, targets, weights)), strict=True))
    ranks = nx.pagerank(graph, alpha=DAMPING, max_iter=200)
    return np.array([ranks[node] for node in range(size)]).round(PLACES)
