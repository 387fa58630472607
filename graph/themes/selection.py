"""The theme_selection stage, step 4 of theme discovery: a decision tree picks the topic's themes.

The paper's labels came from people. Here a theme's label is the share of reference summaries that state it. Three
things are added: a theme that only reports another, or that no clause asserts, is no candidate; a logistic regression
orders the themes within a leaf; and a small collection always keeps its best.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.shipped import read_shipped
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.features import FEATURES, theme_features

MODEL_FILE = Path(__file__).parent.parent / "data" / "theme_tree.json"
# A collection too small for its statistics to convince the tree still keeps so many themes.
FEWEST_THEMES = 10
# Puts "officials said" and the like below the themes that state something.
_INSUBSTANTIAL = 1e-3
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Selector:
    """A tree of nested `{"feature", "at_most", "yes", "no"}`, with leaves `{"share"}` of relevant themes.

    Leaves from `threshold` up are selected. A logistic regression, `intercept` and `coefficients`, orders
    the themes within a leaf.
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

    def relevance(self, values: Floats) -> Floats:
        """The leaf's share, raised part of the way to the next leaf's, so that the tree's order is kept."""
        shares = self.shares(values)
        steps = np.array([*sorted(_leaf_shares(self.tree)), 1.0])
        above = steps[np.searchsorted(steps[:-1], shares, side="right")]
        score = damped(values) @ np.array([self.coefficients[name] for name in FEATURES]) + self.intercept
        return np.asarray(shares + (above - shares) / (1 + np.exp(-score)))


def damped(values: Floats) -> Floats:
    """What the regression sees: logarithms, with the two features that are small shares scaled up first."""
    scales = {"frequency_share": 1000, "position": 30}
    return np.asarray(np.log1p(values * np.array([scales.get(name, 1) for name in FEATURES])))


def _leaf_shares(node: dict[str, Any]) -> set[float]:
    return {node["share"]} if "share" in node else _leaf_shares(node["yes"]) | _leaf_shares(node["no"])


@cache
def shipped_selector() -> Selector:
    return Selector(**read_shipped(MODEL_FILE))


def theme_selection(inputs: Inputs) -> Frames:
    selector, features = shipped_selector(), theme_features(inputs)
    substantive = inputs["theme_clusters"]["substantive"].to_numpy()
    relevance = selector.relevance(features.select(FEATURES).to_numpy()) * np.where(substantive, 1, _INSUBSTANTIAL)
    relevance = relevance.round(12)
    selected = substantive & (relevance >= selector.threshold)
    best = np.lexsort((-relevance, ~substantive))
    selected[best[: max(1, min(FEWEST_THEMES, substantive.sum()))]] = True
    verdicts = {"relevance": pl.Series(relevance), "selected": pl.Series(selected)}
    return {"theme_selection": features.with_columns(**verdicts).select("theme_id", *verdicts, *FEATURES)}
