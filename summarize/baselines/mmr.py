"""Maximal marginal relevance (Carbonell and Goldstein 1998), with the collection's centroid as the query."""

from dataclasses import dataclass

import numpy as np

from themeflow.summarize.baselines.pool import Pool, make_pool, picks_of
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick, Request
from themeflow.summarize.vectors import Weighting, sentence_terms

_REPEAT = 0.8


@dataclass(frozen=True)
class Settings:
    """`relevance` is the paper's lambda: the weight of relevance against novelty."""

    weighting: Weighting
    relevance: float


SETTINGS = Settings(Weighting(idf_power=0.5), relevance=0.5)


def mmr(collection: Collection, request: Request) -> list[Pick]:
    pool = make_pool(collection.sentences, collection.shared(sentence_terms), SETTINGS.weighting, request.budget)
    return picks_of(collection, pool.rows[select(pool, SETTINGS)])


def select(pool: Pool, settings: Settings) -> list[int]:
    # The best sentence has relevance 1, so that lambda means the same in a narrow collection and a broad one.
    relevance = pool.centrality / (pool.centrality.max(initial=0) or 1)
    chosen: list[int] = []
    while (still_open := pool.open_after(chosen, _REPEAT)).any():
        overlap = pool.similarity[chosen].max(axis=0, initial=0)
        margins = settings.relevance * relevance - (1 - settings.relevance) * overlap
        chosen.append(int(np.where(still_open, margins, -np.inf).argmax()))
    return chosen
