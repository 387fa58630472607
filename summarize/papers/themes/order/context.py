"""Order sentences by their dates and their contexts in the articles, after Bollegala et al. (2012).

Four experts each say how much one sentence should come before another, and a greedy pass finds an order that
agrees with their weighted sum. Precedence and succession are also the context analysis of Li et al. (2011).
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick
from themeflow.summarize.vectors import PLACES, Floats, Rows, cosines, sentence_vectors

CHRONOLOGY, PRECEDENCE, SUCCESSION, CLOSENESS = 0.33, 0.2, 0.44, 0.03
# How many sentences on each side of a sentence make its context.
_CONTEXT = 10


def order_by_context(collection: Collection, picks: Sequence[Pick]) -> list[Pick]:
    if len(picks) < 2:
        return list(picks)
    by_story = sorted(picks, key=lambda pick: collection.row_of[pick.sentence_id])
    rows = np.array([collection.row_of[pick.sentence_id] for pick in by_story], dtype=np.intp)
    return [by_story[index] for index in arrange(collection.sentences, collection.shared(sentence_vectors), rows)]


def arrange(sentences: pl.DataFrame, vectors: csr_array, rows: Rows) -> list[int]:
    """The reading order, as indexes into `rows`, which ascend. Sentences of one article keep their order."""
    documents = sentences["document_id"].rle_id().to_numpy()
    before, after = (_context_match(vectors, documents, rows, side) for side in (-1, 1))
    # before[b, a] is high when a resembles what led up to b; after[a, b] when b resembles what followed a.
    preference = CHRONOLOGY * _chronology(sentences[rows]) + PRECEDENCE * _vote(before.T) + SUCCESSION * _vote(after)
    closeness = cosines(vectors, rows)
    waits_for = np.tril(documents[rows][:, None] == documents[rows], -1)
    order: list[int] = []
    left = np.ones(len(rows), dtype=bool)
    while left.any():
        scores = preference[:, left].mean(axis=1) + (CLOSENESS * closeness[order[-1]] if order else 0)
        ready = left & ~waits_for[:, left].any(axis=1)
        order.append(int(np.where(ready, scores.round(PLACES), -np.inf).argmax()))
        left[order[-1]] = False
    return order


def _chronology(chosen: pl.DataFrame) -> Floats:
    """1 where the row's sentence is earlier than the column's, -1 where later. Position decides when dates cannot."""
    days = chosen["date"].cast(pl.Float64).to_numpy()
    positions = chosen["position"].cast(pl.Float64).to_numpy()
    by_day = np.nan_to_num(np.sign(days - days[:, None]))
    return np.asarray(np.where(by_day != 0, by_day, np.sign(positions - positions[:, None])))


def _context_match(vectors: csr_array, documents: Rows, rows: Rows, side: int) -> Floats:
    """[a, b] is the best cosine of b with the sentences before (side -1) or after (side 1) a in its article."""
    match = np.zeros((len(rows), len(rows)))
    for distance in range(1, _CONTEXT + 1):
        near = rows + side * distance
        inside = (near >= 0) & (near < len(documents))
        inside[inside] = documents[near[inside]] == documents[rows[inside]]
        match[inside] = np.maximum(match[inside], cosines(vectors, near[inside], rows))
    return match


def _vote(evidence: Floats) -> Floats:
    """From -1 to 1: how far the evidence for row-before-column outweighs that for the reverse."""
    total = evidence + evidence.T
    votes: Floats = (evidence - evidence.T) / np.where(total > 0, total, 1)
    return votes
