"""Boosted trees, evaluated in NumPy. Each tree is stored complete, level by level, so that all are read at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.topics.concepts.features import Features
from themeflow.etl.topics.concepts.words import Flags, Floats, Indexes

_BATCH = 1024


@dataclass(frozen=True)
class Forest:
    """Node n of a tree goes on to node 2n if its feature is at most its threshold, else to 2n + 1. The root is 1."""

    names: list[str]
    feature: Indexes
    threshold: NDArray[np.float32]
    leaves: NDArray[np.float32]

    def predict(self, features: Features) -> Floats:
        """The sum of the leaves that each row reaches."""
        columns = np.array([features[name] for name in self.names], np.float32)
        firsts = np.arange(0, self.leaves.size, self.leaves.shape[1])[:, None]
        leaves, sums = self.leaves.astype(np.float64), np.zeros(columns.shape[1])
        for start in range(0, len(sums), _BATCH):
            own = slice(start, start + _BATCH)
            sums[own] = leaves.take(firsts + self._reached(columns[:, own])).sum(axis=0)
        return sums

    def _reached(self, columns: NDArray[np.float32]) -> NDArray[np.uint8]:
        """Each tree's leaf for each row. To answer every node's test takes less time than to look up the few met."""
        feature, threshold, test = self._tests
        answers = columns[feature] > threshold
        reached = np.zeros((test.shape[1], columns.shape[1]), np.min_scalar_type(len(test) - 1))
        turns: list[Flags] = []
        while (width := 1 << len(turns)) < len(test):
            level = answers[test[width : 2 * width]]
            for right in turns:  # each earlier turn rules out half of this level's nodes
                low, high = level[: len(level) // 2], level[len(level) // 2 :]
                level = low ^ ((low ^ high) & right)
            turns.append(level[0])
            reached += reached + level[0].view(np.uint8)
        return reached

    @cached_property
    def _tests(self) -> tuple[Indexes, NDArray[np.float32], Indexes]:
        """The feature and threshold of each distinct test and, by node and tree, the number of its own."""
        codes = self.feature.astype(np.int64) << 32 | self.threshold.view(np.uint32)
        _, first, test = np.unique(codes, return_index=True, return_inverse=True)
        return self.feature.take(first), self.threshold.take(first)[:, None], test.reshape(codes.shape).T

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


def forests_frame(forests: Mapping[str, Forest]) -> pl.DataFrame:
    """The trees of several forests, each with the name of its own."""
    return pl.concat(forest.to_frame().with_columns(forest=pl.lit(name)) for name, forest in forests.items())


def named_forests(trees: pl.DataFrame) -> dict[str, Forest]:
    """The reverse of `forests_frame`."""
    return {own["forest"][0]: Forest.from_frame(own) for own in trees.partition_by("forest")}


def as_matrix(features: Features, names: list[str]) -> NDArray[np.float32]:
    return np.column_stack([features[name].astype(np.float32) for name in names])
