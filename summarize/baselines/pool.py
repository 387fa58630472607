"""The sentences that a similarity-based method chooses among."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick
from themeflow.summarize.vectors import Floats, Rows, Terms, Weighting, centrality, cosines
from themeflow.types import Budget

# The similarity matrix is dense, so a larger collection is cut down to this many sentences.
POOL_SIZE = 1500


@dataclass(frozen=True)
class Pool:
    """Sentences in the order of the story. Those that may not be shown still count as evidence of what matters."""

    rows: Rows
    costs: NDArray[np.int64]
    eligible: NDArray[np.bool_]
    similarity: Floats
    centrality: Floats
    limit: int
    terms: Terms

    def open_after(self, chosen: list[int], repeat: float) -> NDArray[np.bool_]:
        """Which sentences still fit, and have a cosine under `repeat` with each chosen one."""
        fits = self.costs <= self.limit - self.costs[chosen].sum()
        still_open: NDArray[np.bool_] = self.eligible & fits & (self.similarity[chosen] < repeat).all(axis=0)
        return still_open


def make_pool(
    sentences: pl.DataFrame, terms: Terms, weighting: Weighting, budget: Budget, size: int = POOL_SIZE
) -> Pool:
    """All the sentences; or of too many, the most central that can be shown, with copies counted once."""
    costs = np.array([budget.cost(text) for text in sentences["text"]], dtype=np.int64)
    eligible = sentences["usable"].to_numpy() & (costs <= budget.limit)
    eligible &= sentences.select(pl.struct("text", "usable").is_first_distinct()).to_series().to_numpy()
    vectors = terms.vectors(weighting)
    central = centrality(vectors)
    rows = np.sort(np.lexsort((-central, ~eligible))[:size])
    similarity = cosines(vectors, rows)
    # A sentence with no terms is still a repeat of itself.
    np.fill_diagonal(similarity, 1.0)
    return Pool(rows, costs[rows], eligible[rows], similarity, central[rows], budget.limit, terms)


def picks_of(collection: Collection, rows: Iterable[int]) -> list[Pick]:
    """A pick for each of these rows of `collection.sentences`."""
    ids = collection.sentences["sentence_id"]
    return [Pick(ids[int(row)]) for row in rows]
