"""What is learned about themes: the paper's decision tree, and a logistic regression that gives their order."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.shipped import read_shipped
from themeflow.graph.themes.features import FEATURES, PLAIN_FEATURES
from themeflow.graph.themes.prominence import PROMINENCE

MODEL_FILE = Path(__file__).parent.parent / "data" / "theme_tree.json"
EVIDENCE = (*PLAIN_FEATURES, *PROMINENCE)
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Selector:
    """A tree of nested `{"feature", "at_most", "yes", "no"}`, with leaves `{"share"}` of relevant themes.

    Leaves from `threshold` up are selected. A logistic regression on `EVIDENCE`, `intercept` and `coefficients`,
    gives the relevance.
    """

    tree: dict[str, Any]
    threshold: float
    intercept: float
    coefficients: dict[str, float]

    def shares(self, values: Floats) -> Floats:
        """The share of the leaf that each row of `FEATURES` falls in."""
        found = np.zeros(len(values))
        pending = [(self.tree, np.arange(len(values)))]
        for node, rows in pending:
            if "share" in node:
                found[rows] = node["share"]
            else:
                # scikit-learn compares in single precision.
                low = values[rows, FEATURES.index(node["feature"])].astype(np.float32) <= np.float64(node["at_most"])
                pending += [(node["yes"], rows[low]), (node["no"], rows[~low])]
        return found

    def relevance(self, evidence: pl.DataFrame) -> Floats:
        score = damped(evidence) @ np.array([self.coefficients[name] for name in EVIDENCE]) + self.intercept
        return np.asarray(1 / (1 + np.exp(-score)))


def damped(evidence: pl.DataFrame) -> Floats:
    """What the regression sees: logarithms, with the features that are small shares scaled up first."""
    scales = {"frequency_share": 1000, "position": 30} | dict.fromkeys(PROMINENCE, 5)
    return np.asarray(np.log1p(evidence.select(EVIDENCE).to_numpy() * [scales.get(name, 1) for name in EVIDENCE]))


@cache
def shipped_selector() -> Selector:
    return Selector(**read_shipped(MODEL_FILE))
