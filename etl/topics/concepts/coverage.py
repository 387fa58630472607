"""Which terms each wording has, and what each further use of a term is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.language.stems import stems

Indexes = NDArray[np.intp]

# The concept weights describe summaries of this many words.
_TRAINED_WORDS = 100
_MOST_USES = 12


@dataclass(frozen=True)
class Uses:
    """Every use of a word or of a pair of words, in any wording. `rank` counts a term's earlier uses in the wording."""

    terms: list[str]
    wording: Indexes
    term: Indexes
    rank: Indexes


def find_uses(texts: Sequence[str]) -> Uses:
    split = [stems(text) for text in texts]
    ids: dict[str, int] = {}
    words = np.array([ids.setdefault(stem, len(ids)) for stem in chain.from_iterable(split)], dtype=np.intp)
    owners = np.repeat(np.arange(len(texts)), [len(own) for own in split])
    joined = owners[1:] == owners[:-1]
    pairs, paired = np.unique((words[:-1] * len(ids) + words[1:])[joined], return_inverse=True)
    terms = list(ids)
    terms += [f"{terms[pair // len(ids)]} {terms[pair % len(ids)]}" for pair in pairs.tolist()]
    keys = np.sort(np.concatenate([owners * len(terms) + words, owners[1:][joined] * len(terms) + len(ids) + paired]))
    return Uses(terms, keys // len(terms), keys % len(terms), np.arange(len(keys)) - np.searchsorted(keys, keys))


def describe(terms: Sequence[str], concepts: pl.DataFrame) -> pl.DataFrame:
    """The row of `concepts` for each term. One that has none weighs nothing."""
    rows = pl.DataFrame({"term": terms}, {"term": pl.String}).join(concepts, "term", "left", maintain_order="left")
    return rows.with_columns(pl.col("chance", "opening").fill_null(0), pl.col("uses").fill_null(1))


def chances_of_use(described: pl.DataFrame, words: float) -> NDArray[np.float64]:
    """`[term, k]` is the chance that a person's summary of this length uses the term more than k times.

    That is what a (k + 1)-th use adds to the expected number of matches. Uses after the first are Poisson.
    """
    scale = words / _TRAINED_WORDS
    chance, uses = (described[column].to_numpy().astype(np.float64) for column in ("chance", "uses"))
    present = 1 - (1 - np.minimum(chance, 0.999)) ** scale
    more = np.maximum(chance * uses * scale / np.maximum(present, 1e-9) - 1, 0)
    steps = np.column_stack([np.exp(-more), more[:, None] / np.arange(1, _MOST_USES - 1)])
    beyond = np.maximum(1 - steps.cumprod(axis=1).cumsum(axis=1), 0)
    return np.column_stack([present, present[:, None] * beyond, np.zeros(len(present))])
