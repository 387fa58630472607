"""The models of the `fitness` stage, from the labelled stories of `training.briefs`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from themeflow.etl.topics.concepts.forest import forests_frame
from themeflow.graph.story.fitness.features import read_features
from themeflow.graph.story.fitness.model import JUDGEMENTS, Model, as_table, word_places
from themeflow.workspace.stages import STAGES
from training.briefs import folds, stories
from training.concepts_fit import fit_share
from training.recipes import Content

TARGETS = {
    "opener": pl.col("opener").replace_strict({0: 0.0, 1: 0.7, 2: 1.0}),
    "alone": pl.col("needs").is_null().cast(pl.Float64),
    "worth": pl.col("worth") / 2,
    "current": 1.0 - pl.col("stale"),
}
_STRENGTH = 0.01  # the inverse of the penalty on large weights
_WORD_SCALE = 2.5  # beside a feature of unit spread
_LEAST_TOPICS = 12  # with a word
_SPREAD = 4  # standard deviations from its mean to which a feature is held
_LEAST_SCALE = 0.05  # so that a rare feature cannot take a large weight cheaply
_TREES = {"max_iter": 120, "learning_rate": 0.08, "max_depth": 4, "min_samples_leaf": 40}


@dataclass(frozen=True)
class Topic:
    """The features of every usable sentence, and the `TARGETS` of some."""

    name: str
    features: pl.DataFrame
    targets: pl.DataFrame


def read_topics(data: Path, corpora: Sequence[str]) -> list[Topic]:
    return [
        Topic(story.name, read_features(inputs), story.labels.select("sentence_id", **TARGETS))
        for story, _, inputs in stories(data, corpora, STAGES["fitness"].requires)
    ]


def fit(topics: Sequence[Topic]) -> Model:
    labelled = [topic.features.join(topic.targets, "sentence_id", "semi", maintain_order="left") for topic in topics]
    features = pl.concat(labelled, how="diagonal").fill_null(0).with_columns(bias=1.0)
    targets = pl.concat(
        own.select("sentence_id").join(topic.targets, "sentence_id", maintain_order="left")
        for own, topic in zip(labelled, topics, strict=True)
    )
    names = sorted(set(features.columns) - {"sentence_id", "words"})
    table = as_table(features, names)
    reach = _SPREAD * (table.std(axis=0) + _LEAST_SCALE)
    low, high = (
        np.maximum(table.min(axis=0), table.mean(axis=0) - reach),
        np.minimum(table.max(axis=0), table.mean(axis=0) + reach),
    )
    table = table.clip(low := low.round(3), high := high.round(3))
    mean, scale = table.mean(axis=0), table.std(axis=0) + _LEAST_SCALE

    counts = Counter(word for own in labelled for word in own["words"].explode().unique())
    known = sorted(word for word, count in counts.items() if count >= _LEAST_TOPICS)
    places = word_places(features, pl.Enum(known))
    words = sparse.csr_array((np.full(places.shape[1], _WORD_SCALE), tuple(places)), (len(table), len(known)))
    design = sparse.hstack([(table - mean) / scale, words], "csr", np.float32)

    weights, word_weights, forests = {}, {}, {}
    for judgement in JUDGEMENTS:
        share = targets[judgement].to_numpy()
        yes, no = np.flatnonzero(share > 0), np.flatnonzero(share < 1)
        model = LogisticRegression(C=_STRENGTH, max_iter=1000, tol=1e-4)
        model.fit(design[np.r_[yes, no]], np.repeat([1, 0], [len(yes), len(no)]), np.r_[share[yes], 1 - share[no]])
        own, by_word = np.split(model.coef_[0].astype(np.float64), [len(names)])
        own = (own / scale).round(3)
        own[names.index("bias")] += model.intercept_[0] - own @ mean
        weights[judgement], word_weights[judgement] = own.round(3), (by_word * _WORD_SCALE).round(3)
        forests[judgement] = fit_share(dict(zip(names, table.T, strict=True)), share, np.ones(len(share)), _TREES)
    return Model(
        pl.DataFrame({"feature": names, "low": low, "high": high, **weights}),
        pl.DataFrame({"word": known, **word_weights}),
        forests,
    )


def held_out(topics: Sequence[Topic]) -> list[pl.DataFrame]:
    """The stage's rows for each topic, from models that did not see it."""
    own = folds([topic.name for topic in topics])
    models = {fold: fit([topic for topic, at in zip(topics, own, strict=True) if at != fold]) for fold in set(own)}
    return [models[fold].chances(topic.features) for topic, fold in zip(topics, own, strict=True)]


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    model = fit(read_topics(data, corpora))
    trees = forests_frame(model.forests)
    return [model.weights, model.words, trees]
