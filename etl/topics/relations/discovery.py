"""Steps 4 to 7 of TR2: rank the candidates, take the best, and classify the documents again.

The paper's off-topic documents are replaced by an estimate from TR1's background: how often two words would meet in
general news. Its size, and counting Frequency by heads rather than by word pairs, were chosen by EM2's ROUGE on DUC
2003.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# The paper's alpha, beta and gamma (footnote 5).
LEAST_RELEVANCE = 0.7
RAREST, COMMONEST = 0.01, 0.4
MOST_RELATIONS = 200


@dataclass(frozen=True)
class Occurrences:
    """Three parallel arrays: each `relation` occurs so many `times` in that `document`. Both are numbered from 0."""

    relation: Integers
    document: Integers
    times: Integers


def within_band(counts: Floats) -> Flags:
    """Whether beta < Count / MaxCount < gamma."""
    shares: Floats = counts / counts.max()
    return (shares > RAREST) & (shares < COMMONEST)


def discover(seed: int, seen: Occurrences, counts: Floats, eligible: Flags) -> list[int]:
    """The relations in the order of their discovery. `counts` has each one's Count, in all documents considered.

    A document is relevant once it has a discovered relation. Candidates rank by Riloff's (1996)
    Relevance-Rate * log2(Frequency); of equals, the one with the lowest number comes first.
    """
    relevant = np.zeros(seen.document.max() + 1, dtype=bool)
    waiting = eligible.copy()
    found = [seed]
    ranking: list[int] = []
    while len(found) < MOST_RELATIONS:
        waiting[found[-1]] = False
        reached = seen.document[seen.relation == found[-1]]
        # The ranking stands for as long as the relevant documents stay the same.
        if not relevant[reached].all():
            relevant[reached] = True
            frequency = np.bincount(seen.relation, seen.times * relevant[seen.document], len(counts))
            rate = (frequency / counts).round(9)
            kept = np.flatnonzero(waiting & (rate >= LEAST_RELEVANCE))
            scores = (rate[kept] * np.log2(frequency[kept])).round(9)
            ranking = kept[np.argsort(-scores, kind="stable")][::-1].tolist()
        if not ranking:
            break
        found.append(ranking.pop())
    return found
