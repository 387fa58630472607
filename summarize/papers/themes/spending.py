"""Spending a budget on themes: what a sentence adds to those already chosen, for its length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Spending:
    """How R_S is spent on a budget, which the paper leaves open. A theme keeps `kept` of its worth once it is told in
    full. R_S is divided by the sentence's length and by its place in its article, each to a power."""

    kept: float = 0.3
    length_power: float = 0.8
    position_power: float = 0.15


SPENDING = Spending()


def by_untold_themes(
    terms: csr_array, sentences: pl.DataFrame, rows: Sequence[int], spending: Spending = SPENDING
) -> Callable[[Sequence[int]], list[int]]:
    """Gives a function that ranks `rows` by what each would add to the rows already chosen."""
    fullest = np.zeros(terms.shape[1])
    np.maximum.at(fullest, terms.indices, terms.data)
    lengths, positions = sentences["text"].str.len_chars().to_numpy(), sentences["position"].to_numpy()
    price = (1.0 + lengths) ** spending.length_power * (1.0 + positions) ** spending.position_power
    candidates = np.array(rows, np.intp)

    def ranking(chosen: Sequence[int]) -> list[int]:
        told = terms[np.array(list(chosen), np.intp)].toarray() / np.where(fullest > 0, fullest, 1)
        gains = terms @ (1 - (1 - spending.kept) * told).prod(axis=0) / price
        return list(map(int, candidates[np.argsort(-gains[candidates].round(12), kind="stable")]))

    return ranking
