"""Boosted trees, evaluated in NumPy. Each tree is stored complete, level by level, so that all are walked at once."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.topics.concepts.features import Features
from themeflow.etl.topics.concepts.words import Floats, Indexes

_BATCH = 128


@dataclass(frozen=True)
class Forest:
    """Node n of a tree goes on to node 2n if its feature is at most its threshold, else to 2n + 1. The root is 1."""

    names: list[str]
    feature: Indexes
    threshold: NDArray[np.float32]
    leaves: NDArray[np.float32]

    def predict(self, features: Features) -> Floats:
        """The sum of the leaves that each row reaches."""
        table = as_matrix(features, self.names)
        trees, width = self.leaves.shape
        roots = np.arange(trees) * width
        sums = np.zeros(len(table))
        for start in range(0, len(table), _BATCH):
            rows = table[start : start + _BATCH]
            offsets = np.arange(len(rows))[:, None] * len(self.names)
            node = np.ones(trees, dtype=np.intp)
            for _ in range(width.bit_length() - 1):
                at = roots + node
                node = 2 * node + (rows.take(offsets + self.feature.take(at)) > self.threshold.take(at))
            sums[start : start + _BATCH] = self.leaves.take(roots - width + node).sum(axis=-1, dtype=np.float64)
        return sums

    def to_frame(self) -> pl.DataFrame:
        """A row for each tree."""
        columns = {"feature": np.array(self.names)[self.feature], "threshold": self.threshold, "leaves": self.leaves}
        kinds = {"feature": pl.List(pl.String), "threshold": pl.List(pl.Float32), "leaves": pl.List(pl.Float32)}
        return pl.DataFrame({name: values.tolist() for name, values in columns.items()}, kinds)

    @classmethod
    def from_frame(cls, trees: pl.DataFrame) -> "Forest":
        feature, threshold, leaves = (trees[name].explode() for name in ("feature", "threshold", "leaves"))
        index = (feature.rank("dense") - 1).cast(pl.Int64)
        arrays = (column.to_numpy().reshape(trees.height, -1) for column in (index, threshold, leaves))
        return cls(feature.unique().sort().to_list(), *arrays)


def as_matrix(features: Features, names: list[str]) -> NDArray[np.float32]:
    return np.column_stack([features[name].astype(np.float32) for name in names])
