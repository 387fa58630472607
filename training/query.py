"""Fit the query model to questions and the answers that people wrote."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from themeflow import Collection
from themeflow.etl.language.questions import Question
from themeflow.etl.language.stems import stems
from themeflow.eval.corpus import Topic
from themeflow.summarize.default.focus.query_model import QueryModel, is_pair, term_features
from themeflow.summarize.default.focus.relevance import find_relevance
from themeflow.summarize.default.focus.story import Floats, read_story
from themeflow.summarize.method import QUESTIONS
from training.corpora import opened, read_training_corpus
from training.recipes import Content

CORPUS = "duc2006"
FOLDS = 5
_STAGES = ("concepts", QUESTIONS)
# Of the terms that one sentence has, one in so many is kept, and weighs that much more.
_THINNING = 4
_RIDGE = 3.0
_STEPS = 12


@dataclass(frozen=True)
class Example:
    """A topic's terms. `present` is the share of its answers that use each, and `more` their mean further uses."""

    features: pl.DataFrame
    pair: np.ndarray
    present: Floats
    more: Floats
    weight: Floats


def example(topic: Topic, collection: Collection) -> Example:
    assert topic.query is not None
    story = collection.shared(read_story)
    relevance = find_relevance(collection, story, Question(topic.query))
    described, features = term_features(story, collection.sql("default/concepts"), relevance)
    answers = [Counter([*own, *map(" ".join, pairwise(own))]) for own in map(stems, topic.references)]
    lone = features["sentences"].to_numpy() == 0
    kept = ~lone | (np.arange(len(lone)) % _THINNING == 0)
    counts = np.array([[answer.get(term, 0) for answer in answers] for term in described["term"].filter(kept)])
    used = (counts > 0).sum(axis=1)
    more = (counts.sum(axis=1) - used) / np.maximum(used, 1)
    weight = np.where(lone, _THINNING, 1.0)[kept]
    return Example(features.filter(kept), is_pair(described)[kept], used / len(answers), more, weight)


def fit(examples: Sequence[Example]) -> QueryModel:
    table = pl.concat(own.features for own in examples).to_numpy()
    pair, present, more, weight = (
        np.concatenate([getattr(own, part) for own in examples]) for part in ("pair", "present", "more", "weight")
    )
    used = present > 0
    return QueryModel(
        np.array([_regress(table[rows], present[rows], weight[rows], True) for rows in (~pair, pair)]),
        np.array([_regress(table[r], more[r], (weight * present)[r], False) for r in (~pair & used, pair & used)]),
    )


def out_of_fold(examples: Sequence[Example]) -> list[QueryModel]:
    """For each topic, a model that was fitted without it."""
    models = [fit([own for n, own in enumerate(examples) if n % FOLDS != fold]) for fold in range(FOLDS)]
    return [models[n % FOLDS] for n in range(len(examples))]


def _regress(table: Floats, target: Floats, weight: Floats, logistic: bool) -> Floats:
    """Ridge logistic or Poisson regression by Newton's method, started from the targets themselves."""
    mean = (target + 0.1) / 1.2 if logistic else target + 0.2
    score = np.log(mean / (1 - mean) if logistic else mean)
    for _ in range(_STEPS):
        mean = 1 / (1 + np.exp(-score)) if logistic else np.exp(score)
        slope = mean * (1 - mean) if logistic else mean
        scaled = table * np.sqrt(weight * slope)[:, None]
        curvature = scaled.T @ scaled + _RIDGE * np.eye(table.shape[1])
        coefficients = np.linalg.solve(curvature, table.T @ (weight * (slope * score + target - mean)))
        score = table @ coefficients
    return np.round(coefficients, 4)


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    examples: list[Example] = []
    for name in corpora:
        with opened(data, name, _STAGES) as collections:
            examples += map(example, read_training_corpus(data / name).topics, collections)
    model, names = fit(examples), examples[0].features.columns
    return [{part: dict(zip(names, values.T.tolist(), strict=True)) for part, values in vars(model).items()}]
