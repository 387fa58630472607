"""Lin and Bilmes (2011): maximize saturated coverage plus a reward for drawing on many clusters.

The paper lets C_i(S), how well a summary covers sentence i, be any monotone submodular function, and tries a capped
sum of cosines. That pays in full for a word that the summary already has. Here C_i(S) is the weight of i's words in
the summary, and it saturates word by word.
"""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from themeflow.summarize.baselines.pool import Pool, make_pool, picks_of
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick, Request
from themeflow.summarize.vectors import PLACES, Floats, Rows, Weighting, sentence_terms

# Greedy runs are repeated from other openings until they have taken so many steps in all.
_STEPS = 40


@dataclass(frozen=True)
class Settings:
    """`weighting` gives the cosines, and `coverage` the worth of words. Each use of a word earns `saturation` of
    the worth that it has left.

    `diversity` is the paper's lambda, `cost_power` its r, and `clusters` its K as a share of the sentences.
    Sentences repeat each other from a cosine of `repeat`.
    """

    weighting: Weighting
    coverage: Weighting
    saturation: float
    diversity: float
    clusters: float
    cost_power: float
    repeat: float


SETTINGS = Settings(
    Weighting(), Weighting(0.5, 0.7, 1.0), saturation=0.7, diversity=0.03, clusters=0.2, cost_power=0.5, repeat=0.5
)


def submodular(collection: Collection, request: Request) -> list[Pick]:
    pool = make_pool(collection.sentences, collection.shared(sentence_terms), SETTINGS.weighting, request.budget)
    return picks_of(collection, pool.rows[select(pool, SETTINGS)])


class Objective:
    """F(S) = sum_i C_i(S) + lambda sum_k sqrt(the rewards of S in cluster k). Full coverage is 1."""

    def __init__(self, pool: Pool, settings: Settings) -> None:
        present = pool.terms.counts.sign()
        # Summed over all the collection's sentences, a word counts once for each that has it.
        worth = pool.terms.weights(settings.coverage) * present.sum(axis=0)
        self._worth = worth / (worth.sum() or 1)
        self._present = present[pool.rows]
        self._saturation = settings.saturation
        self._diversity = settings.diversity
        self._rewards = pool.centrality
        self._clusters = cluster(pool.similarity, round(settings.clusters * len(pool.rows)))

    def value(self, chosen: list[int]) -> float:
        return round(float(self._coverage(chosen) + self._diversity * np.sqrt(self._earned(chosen)).sum()), PLACES)

    def gains(self, chosen: list[int], candidates: Rows) -> Floats:
        """What each candidate would add to the value."""
        coverage = self._coverage_gains(chosen, candidates)
        earned = self._earned(chosen)[self._clusters[candidates]]
        gains: Floats = coverage + self._diversity * (np.sqrt(earned + self._rewards[candidates]) - np.sqrt(earned))
        return gains.round(PLACES)

    def _coverage(self, chosen: list[int]) -> float:
        return float((self._worth - self._uncovered(chosen)).sum())

    def _coverage_gains(self, chosen: list[int], candidates: Rows) -> Floats:
        gains: Floats = self._saturation * (self._present @ self._uncovered(chosen))[candidates]
        return gains

    def _uncovered(self, chosen: list[int]) -> Floats:
        uses = np.bincount(chosen, minlength=len(self._rewards)) @ self._present
        left: Floats = self._worth * (1 - self._saturation) ** uses
        return left

    def _earned(self, chosen: list[int]) -> Floats:
        return np.bincount(self._clusters[chosen], self._rewards[chosen], len(self._clusters)).astype(np.float64)


def cluster(similarity: Floats, count: int) -> Rows:
    """Each sentence's cluster, from 0. Ward's method has the aim of k-means, and needs no random start."""
    if count < 2:
        return np.zeros(len(similarity), dtype=np.intp)
    distances = np.sqrt(np.maximum(1 - squareform(similarity, checks=False), 0))
    return np.asarray(fcluster(linkage(distances, "ward"), count, "maxclust") - 1, dtype=np.intp)


def select(pool: Pool, settings: Settings, kind: type[Objective] = Objective) -> list[int]:
    """The best of several cost-scaled greedy runs, in the order of choice.

    A single run often strands part of a hard budget. One run opens with the best single sentence, as the paper's
    guarantee requires; the others open with the best for their cost.
    """
    candidates = np.flatnonzero(pool.eligible)
    if not candidates.size:
        return []
    objective = kind(pool, settings)
    scale = pool.costs.astype(np.float64) ** settings.cost_power
    alone = objective.gains([], candidates)
    ranked = candidates[np.argsort(-alone / scale[candidates], kind="stable")].tolist()
    runs: list[list[int]] = []
    for opening in dict.fromkeys([ranked[0], int(candidates[alone.argmax()]), *ranked]):
        chosen = [opening]
        while (rest := np.flatnonzero(pool.open_after(chosen, settings.repeat))).size:
            chosen.append(int(rest[(objective.gains(chosen, rest) / scale[rest]).argmax()]))
        runs.append(chosen)
        if len(runs) > 1 and sum(map(len, runs)) >= _STEPS:
            break
    return max(runs, key=objective.value)
