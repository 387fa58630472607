"""Fit the concept model to topics with reference summaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from themeflow.etl.language.stems import stems
from themeflow.etl.topics.concepts.features import Features, Terms
from themeflow.etl.topics.concepts.forest import Forest, as_matrix
from themeflow.etl.topics.concepts.model import (
    LIKELY,
    Evidence,
    Model,
    look_up,
    select,
    with_chance,
    with_habits,
    with_parts,
)
from themeflow.etl.topics.concepts.words import Floats

# The share that is sampled of the many terms that few articles have and no reference uses.
_SAMPLED = 0.15
# Bins are finest at the top, where the few terms that matter are.
_QUANTILES = np.concatenate([np.linspace(0, 0.88, 30), 1 - np.geomspace(0.1, 0.0005, 30)])
_CHANCE = {"max_iter": 120, "learning_rate": 0.08, "max_depth": 5, "min_samples_leaf": 80}
_DETAIL = {"max_iter": 40, "learning_rate": 0.15, "max_depth": 4, "min_samples_leaf": 40}
_COMMON = {"max_features": 0.3, "l2_regularization": 10.0, "early_stopping": False, "random_state": 0}


@dataclass(frozen=True)
class Example:
    """A topic, or a few of its articles. `words` and `pairs` say what its references did with each term."""

    topic: str
    whole: bool
    weight: float
    evidence: Evidence
    words: Features
    pairs: Features


def outcomes(terms: Terms, references: Sequence[str], openings: Sequence[str]) -> Features:
    """One topic's share of the habits: see `Model`."""
    texts = [terms_of(reference) for reference in references]
    counts = {
        "chosen": Counter(term for text in texts for term in set(text)),
        "used": Counter(term for text in texts for term in text),
        "opened": Counter(term for opening in openings for term in set(terms_of(opening))),
    }
    shares = {name: np.array([own.get(t, 0) for t in terms.names]) / len(references) for name, own in counts.items()}
    return {"topics": np.ones(len(terms.names)), "seen": terms.features["spread"], **shares}


def terms_of(text: str) -> list[str]:
    own = stems(text)
    return [*own, *map(" ".join, pairwise(own))]


def fit_model(examples: Sequence[Example]) -> Model:
    own = {
        e.topic: pl.concat(
            pl.DataFrame({"term": terms.names, **sums})
            for terms, sums in ((e.evidence.words, e.words), (e.evidence.pairs, e.pairs))
        ).sort("term")
        for e in examples
        if e.whole
    }
    habits = pl.concat(own.values()).group_by("term").sum().filter(pl.col("topics") > 1).sort("term")

    def described(example: Example, terms: Terms) -> Features:
        """A topic's habits come from the other topics alone, as a new collection's do."""
        sums, mine = look_up(terms.names, habits), look_up(terms.names, own[example.topic])
        return with_habits(terms.features, {name: np.maximum(sums[name] - mine[name], 0) for name in sums})

    weights = [e.weight for e in examples]
    words = [described(e, e.evidence.words) for e in examples]
    forests = _fit_size("word", words, [e.words for e in examples], weights)
    words = [with_chance(table, forests["word chance"]) for table in words]
    pairs = [
        with_parts(described(e, e.evidence.pairs), known, e.evidence.parts)
        for e, known in zip(examples, words, strict=True)
    ]
    forests |= _fit_size("pair", pairs, [e.pairs for e in examples], weights)
    return Model(forests, habits.with_columns(pl.exclude("term").round(2).cast(pl.Float32)))


def _stack(tables: Sequence[Features]) -> Features:
    return {name: np.concatenate([table[name] for table in tables], dtype=np.float32) for name in tables[0]}


def _fit_size(size: str, tables: list[Features], results: list[Features], weights: list[float]) -> dict[str, Forest]:
    """The three forests for words or for pairs."""
    features, result = _stack(tables), _stack(results)
    lengths = [len(own["chosen"]) for own in results]
    weight, chosen = np.repeat(weights, lengths), result["chosen"]
    dull = (chosen == 0) & (features["spread"] < 0.21)
    rows = np.flatnonzero(~dull | (np.random.default_rng(0).random(len(dull)) < _SAMPLED))
    chance = fit_share(select(features, rows), chosen[rows], (weight / np.where(dull, _SAMPLED, 1))[rows], _CHANCE)

    # The other two say how a summary uses a term, given that it does.
    rows = np.flatnonzero(chosen > 0)
    used = with_chance(select(features, rows), chance)
    likely = np.flatnonzero(used["chance"] >= LIKELY)
    used, rows = select(used, likely), rows[likely]
    weight, chosen = (weight * chosen)[rows], chosen[rows]
    again = HistGradientBoostingRegressor(loss="poisson", **_DETAIL, **_COMMON)
    forests = {
        f"{size} chance": chance,
        f"{size} uses": fit_forest(again, used, np.maximum(result["used"][rows] / chosen - 1, 0), weight),
        f"{size} opening": fit_share(used, np.minimum(result["opened"][rows] / chosen, 1), weight, _DETAIL),
    }
    return forests


def fit_share(features: Features, share: Floats, weight: Floats, settings: dict[str, Any]) -> Forest:
    """Log-loss for a target from 0 to 1: a row stands once as a yes and once as a no."""
    yes, no = np.flatnonzero(share > 0), np.flatnonzero(share < 1)
    rows = np.concatenate([yes, no])
    trees = HistGradientBoostingClassifier(**settings, **_COMMON)
    weights = weight[rows] * np.concatenate([share[yes], 1 - share[no]])
    return fit_forest(trees, select(features, rows), np.repeat([1.0, 0.0], [len(yes), len(no)]), weights)


def fit_forest(trees: Any, features: Features, target: Floats, weight: Floats) -> Forest:
    """The features are binned here, since scikit-learn's weighted quantiles take longer than its trees."""
    table = as_matrix(features, list(features))
    edges = [np.unique(np.quantile(column, _QUANTILES, method="lower")) for column in table.T]
    bins = np.column_stack([np.searchsorted(own, column) for own, column in zip(edges, table.T, strict=True)])
    return _export(trees.fit(bins, target, weight), list(features), edges)


def _export(fitted: Any, names: list[str], edges: list[Floats]) -> Forest:
    """scikit-learn's trees, each filled out to its full depth. The baseline goes into the first."""
    shape = (len(fitted._predictors), 2**fitted.max_depth)
    feature, threshold, leaves = (
        np.zeros(shape, np.intp),
        np.full(shape, np.inf, np.float32),
        np.zeros(shape, np.float32),
    )
    for tree, (predictor,) in enumerate(fitted._predictors):
        level = [predictor.nodes[0]]
        for depth in range(fitted.max_depth):
            below = []
            for place, node in enumerate(level, start=2**depth):
                if node["is_leaf"]:
                    below += [node, node]
                else:
                    feature[tree, place] = node["feature_idx"]
                    threshold[tree, place] = edges[node["feature_idx"]][int(node["num_threshold"])]
                    below += [predictor.nodes[node["left"]], predictor.nodes[node["right"]]]
            level = below
        leaves[tree] = [node["value"] for node in level]
    leaves[0] += fitted._baseline_prediction.item()
    return Forest(names, feature, threshold, leaves)
