"""The theme_selection stage, step 4 of theme discovery: a decision tree picks the topic's themes.

The paper's labels came from people. Here a theme's label is the share of reference summaries that state it. Three
things are added: a theme with no label is no candidate; a logistic regression, which also reads how the articles put
a theme forward, gives the order; and a small collection always keeps its best.
"""

from collections.abc import Mapping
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
from themeflow.graph.themes.labels import hosts
from themeflow.graph.themes.prominence import (
    PROMINENCE,
    eventfulness,
    label_stems,
    likest_the_leads,
    main_event,
    prominence,
)
from themeflow.graph.themes.statements import statement
from themeflow.sql import collection_frame

MODEL_FILE = Path(__file__).parent.parent / "data" / "theme_tree.json"
# A collection too small for its statistics to convince the tree still keeps so many themes.
FEWEST_THEMES = 10
# Puts "officials said" and the like below the themes that state something.
_INSUBSTANTIAL = 1e-3
# Among the best so many, a label that shares this much with a better one keeps this much of its relevance.
_COMPARED, _ALIKE, _REPEATED = 100, 0.6, 0.25
EVIDENCE = (*FEATURES, *PROMINENCE)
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


def theme_evidence(inputs: Inputs) -> pl.DataFrame:
    """`theme_id` and `EVIDENCE`, in the order of `theme_clusters`."""
    return theme_features(inputs).hstack(prominence(inputs).drop("theme_id"))


@cache
def shipped_selector() -> Selector:
    return Selector(**read_shipped(MODEL_FILE))


def theme_selection(inputs: Inputs) -> Frames:
    selector, evidence, themes = shipped_selector(), theme_evidence(inputs), inputs["theme_clusters"]
    substantive = themes["substantive"].to_numpy()
    relevance = selector.relevance(evidence) * np.where(substantive, 1, _INSUBSTANTIAL)
    told_first, sizes, main = _told_first(inputs, relevance), themes["frequency"].to_list(), []
    # A label that opens with another large theme is like the leads on that theme's account.
    leading = substantive.copy()
    leading[
        [
            row
            for row, before in told_first.items()
            if any(2 * sizes[other] > sizes[row] and substantive[other] for other in before)
        ]
    ] = False
    if substantive.any():
        first, strength = main_event(evidence, leading, eventfulness(inputs))
        main.append((themes["theme_id"][first], strength))
        # The main event's label may tell a side of it, or an earlier case, so the leads' own wording comes next.
        for row in (likest_the_leads(evidence, leading), first):
            if row is not None and relevance.argmax() != row:
                relevance[row] = (1 + relevance.max()) / 2
    relevance = without_repeats(relevance, themes["label"].to_list(), told_first).round(12)
    selected = substantive & (selector.shares(evidence.select(FEATURES).to_numpy()) >= selector.threshold)
    best = np.lexsort((-relevance, ~substantive))
    selected[best[: min(FEWEST_THEMES, substantive.sum())]] = True
    verdicts = {"relevance": pl.Series(relevance), "selected": pl.Series(selected)}
    return {
        "theme_selection": evidence.with_columns(**verdicts).select("theme_id", *verdicts, *FEATURES),
        "main_events": collection_frame("main_events", main),
    }


def _told_first(inputs: Inputs, relevance: Floats) -> dict[int, set[int]]:
    """For the rows of the best themes, those of the themes that their labels tell before their own."""
    themes = inputs["theme_clusters"].select("theme_id", "sentence_id").with_row_index("row")
    best = themes[np.argsort(-relevance, kind="stable")[:_COMPARED]]
    members = inputs["theme_members"].join(best, "sentence_id", "semi").join(themes.drop("sentence_id"), "theme_id")
    rows = {(id, token): row for id, token, row in members.select("sentence_id", "token", "row").iter_rows()}
    sources = dict(best.select("row", "sentence_id").iter_rows())
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    before = {}
    for (id, token), row in sorted(rows.items(), reverse=True):
        if sources.get(row) == id and (found := statement(sentences[id], word := sentences[id].tokens[token])):
            before[row] = {rows[id, host.i] for host in hosts(word, found) if (id, host.i) in rows}
    return before


def without_repeats(relevance: Floats, labels: list[str], told_first: Mapping[int, set[int]] | None = None) -> Floats:
    """Two themes of one clause, such as a blast and its killing, would fill the top of the list with like labels."""
    lowered, above = relevance.copy(), dict[int, frozenset[str]]()
    for row in np.argsort(-relevance, kind="stable")[:_COMPARED]:
        words = label_stems(labels[row])
        retold = told_first and not told_first.get(int(row), set()).isdisjoint(above)
        if retold or any(len(words & other) > _ALIKE * min(len(words), len(other)) for other in above.values()):
            lowered[row] *= _REPEATED
        else:
            above[int(row)] = words
    return lowered
