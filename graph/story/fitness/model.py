"""Each judgement is the mean, in log-odds, of a logistic model and of boosted trees."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.topics.concepts.forest import Forest, named_forests

JUDGEMENTS = ("opener", "alone", "worth", "current")
_DATA = Path(__file__).parents[2] / "data"
_ROWS_AT_ONCE = 5000


@dataclass(frozen=True)
class Model:
    """`weights` has a row for each `feature`, and `words` for each `word`, with a column for each judgement.

    A feature is held between the `low` and `high` that training saw.
    """

    weights: pl.DataFrame
    words: pl.DataFrame
    forests: Mapping[str, Forest]

    def chances(self, features: pl.DataFrame) -> pl.DataFrame:
        """`sentence_id` and the judgements, rounded so that the order of a sum cannot show."""
        starts = range(0, max(features.height, 1), _ROWS_AT_ONCE)
        return pl.concat(self._chances(features.slice(start, _ROWS_AT_ONCE)) for start in starts)

    def _chances(self, features: pl.DataFrame) -> pl.DataFrame:
        names = self.weights["feature"].to_list()
        table = as_table(features, names).clip(self.weights["low"].to_numpy(), self.weights["high"].to_numpy())
        odds = table @ self.weights[JUDGEMENTS].to_numpy()
        rows, words = word_places(features, self._known)
        np.add.at(odds, rows, self.words[JUDGEMENTS].to_numpy()[words])
        columns = dict(zip(names, table.T, strict=True))
        odds += np.column_stack([self.forests[judgement].predict(columns) for judgement in JUDGEMENTS])
        chances = (1 / (1 + np.exp(-odds / 2))).round(4)
        return pl.DataFrame({"sentence_id": features["sentence_id"], **dict(zip(JUDGEMENTS, chances.T, strict=True))})

    @cached_property
    def _known(self) -> pl.Enum:
        return pl.Enum(self.words["word"])


def as_table(features: pl.DataFrame, names: Iterable[str]) -> NDArray[np.float64]:
    """A column for each name; 0 where no sentence has the feature. It is rounded, as trees turn on the last digit."""
    numbers = features.drop("sentence_id", "words")
    columns = dict(zip(numbers.columns, numbers.to_numpy().T, strict=False))
    columns["bias"] = np.ones(features.height)
    absent = np.zeros(features.height)
    return np.column_stack([columns.get(name, absent) for name in names]).round(6)


def word_places(features: pl.DataFrame, known: pl.Enum) -> NDArray[np.uint32]:
    """The rows of the sentences that have known words, and the numbers of those words."""
    words = features.select("words").with_row_index().explode("words")
    return words.select("index", pl.col("words").cast(known, strict=False).to_physical()).drop_nulls().to_numpy().T


@cache
def shipped_model() -> Model:
    weights, words, trees = (
        pl.read_parquet(_DATA / f"fitness_{part}.parquet", glob=False) for part in ("weights", "words", "trees")
    )
    return Model(weights, words, named_forests(trees))
