"""A logistic model for each judgement, on features that are held to the range that training saw."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.shipped import read_shipped

JUDGEMENTS = ("opener", "alone", "worth")
_WEIGHTS = Path(__file__).parents[2] / "data" / "fitness.json"


@dataclass(frozen=True)
class Model:
    """`ranges` has each feature's least and greatest value. `weights` and `bias` are by judgement."""

    ranges: dict[str, list[float]]
    weights: dict[str, dict[str, float]]
    bias: dict[str, float]

    def chances(self, features: pl.DataFrame) -> pl.DataFrame:
        """`sentence_id` and the judgements, rounded so that the order of a sum cannot show."""
        table = as_table(features, self.ranges)
        weights = np.array([[self.weights[own][name] for own in JUDGEMENTS] for name in self.ranges])
        odds = table @ weights + [self.bias[own] for own in JUDGEMENTS]
        chances = (1 / (1 + np.exp(-odds))).round(4)
        return pl.DataFrame({"sentence_id": features["sentence_id"], **dict(zip(JUDGEMENTS, chances.T, strict=True))})


def as_table(features: pl.DataFrame, ranges: dict[str, list[float]]) -> NDArray[np.float64]:
    """A column for each of `ranges`; 0 where no sentence has the feature."""
    columns = {column.name: column.to_numpy() for column in features.drop("sentence_id")}
    table: NDArray[np.float64] = np.column_stack([columns.get(name, np.zeros(features.height)) for name in ranges])
    low, high = np.array(list(ranges.values())).T
    return table.clip(low, high)


@cache
def shipped_model() -> Model:
    return Model(**read_shipped(_WEIGHTS))
