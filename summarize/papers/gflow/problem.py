"""From frames of candidates and edges to the arrays that the search works on."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.graph.discourse.wording import repeats_wording
from themeflow.types import Budget

Floats = NDArray[np.float64]
_FEWEST_CANDIDATES = 200
_MOST_CANDIDATES = 2500
_CANDIDATES_A_PLACE = 10


@dataclass(frozen=True)
class Problem:
    """The candidates. `positive[i, j]` is the weight of the edge from i to j, `unmet[i, j]` counts the needs of j
    that i leaves unfulfilled, and `needs[j]` counts them all. `overlap[i, j]` is the salience that two
    different sentences owe to the same words. Every candidate fits the limit by itself."""

    salience: Floats
    overlap: Floats
    cost: NDArray[np.int64]
    limit: int
    positive: Floats
    unmet: Floats
    needs: Floats
    redundant: NDArray[np.bool_]
    leads: NDArray[np.bool_]  # whether each opens its article


def shortlist(candidates: pl.DataFrame, budget: Budget) -> pl.DataFrame:
    """The candidates worth searching, with their `cost`: the most salient, outright or for their length."""
    costs = pl.Series("cost", [budget.cost(text) for text in candidates["text"]], pl.Int64)
    fitting = candidates.with_columns(costs).filter(pl.col("cost") <= min(budget.limit, costs.sum()))
    if fitting.is_empty():
        return fitting
    # Syndicated copies of one sentence would crowd out all the others.
    copies = pl.col("text").cum_count().over("text")
    fitting = fitting.filter(copies <= 2)
    places = budget.limit * len(fitting) // int(fitting["cost"].sum())
    size = min(max(_CANDIDATES_A_PLACE * places, _FEWEST_CANDIDATES), _MOST_CANDIDATES)
    salience = pl.col("salience")
    rank = pl.min_horizontal(by.rank("ordinal", descending=True) for by in (salience, salience / pl.col("cost")))
    return fitting.filter(rank.rank("ordinal") <= size)


def build_problem(
    candidates: pl.DataFrame,
    budget: Budget,
    spread: pl.DataFrame,
    nodes: pl.DataFrame,
    discourse: pl.DataFrame,
    redundant: pl.DataFrame,
) -> Problem:
    """Rows follow `candidates`, so the order in which an engine returns nodes and edges does not matter."""
    row_of = {sentence_id: row for row, sentence_id in enumerate(candidates["sentence_id"])}
    size = len(row_of)
    needs: list[set[str]] = [set() for _ in range(size)]
    for sentence_id, own in nodes.select("id", "needs").iter_rows():
        if sentence_id in row_of:
            needs[row_of[sentence_id]].update(own or ())
    counts = np.array([len(own) for own in needs], dtype=np.float64)
    positive, unmet = np.zeros((size, size)), np.tile(counts, (size, 1))
    for source, target, weight, fulfils in discourse.select("source", "target", "weight", "fulfils").iter_rows():
        if source in row_of and target in row_of:
            pair = row_of[source], row_of[target]
            positive[pair] += weight or 0
            if fulfils:
                unmet[pair] = min(unmet[pair], sum(f", {need}, " not in f", {fulfils}, " for need in needs[pair[1]]))
    words, has = _word_matrix(candidates)
    repeats = _repeated_wording(has)
    for source, target in redundant.select("source", "target").iter_rows():
        if source in row_of and target in row_of:
            repeats[row_of[source], row_of[target]] = True
    cost = candidates["cost"].to_numpy()
    limit = min(budget.limit, int(cost.sum()))
    spread_of = dict(spread.select("word", "spread").iter_rows())
    # Whole thousandths add up exactly, whatever order a machine's BLAS takes them in.
    thousandths = np.array([round(1000 * spread_of.get(word, 0)) for word in words], dtype=np.float32)
    overlap = ((has * thousandths) @ has.T).astype(np.float64) / 1000
    np.fill_diagonal(overlap, 0)
    leads = candidates["position"].to_numpy() == 0
    return Problem(
        candidates["salience"].to_numpy(), overlap, cost, limit, positive, unmet, counts, repeats | repeats.T, leads
    )


def _word_matrix(candidates: pl.DataFrame) -> tuple[list[str], NDArray[np.float32]]:
    """The candidates' content words, and which candidate has which."""
    rows_with = defaultdict(list)
    for row, (words, text) in enumerate(candidates.select("words", "text").iter_rows()):
        for word in words.split() or [text]:
            rows_with[word].append(row)
    has = np.zeros((len(candidates), len(rows_with)), dtype=np.float32)
    for column, rows in enumerate(rows_with.values()):
        has[rows, column] = 1
    return list(rows_with), has


def _repeated_wording(has: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The graph's test of wording, on every pair of candidates: a large graph keeps only the closest repeats."""
    shorter = np.minimum.outer(has.sum(axis=1), has.sum(axis=1))
    return np.asarray(repeats_wording(has @ has.T, shorter))
