"""The critic's weights, from the labelled stories of `training.briefs`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from themeflow import Request
from themeflow.summarize.default.critic import Critic
from themeflow.summarize.default.features import read_features
from themeflow.summarize.default.links import disorder
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.plan import Floats
from themeflow.summarize.default.search import Flags
from themeflow.summarize.default.summarizer import main_material
from themeflow.summarize.registry import find_method
from training.briefs import Story, stories
from training.recipes import Content

_STRENGTH = 0.02  # the inverse of the penalty on large weights
_LEAST_SCALE = 0.05
_ONE_IN = 3  # of the many pairs, for `retells`


@dataclass(frozen=True)
class Pairs:
    """Some pairs of a story's candidates: a row of `table` and an answer for each."""

    names: list[str]
    table: Floats
    answers: Flags


def examples(story: Story, material: Material) -> dict[str, Pairs]:
    """Only pairs that a brief could hold: both have some worth, and they are in their article's order."""
    story, features = story.of(material.sentences["sentence_id"]), read_features(material)
    told = (story.labels["worth"] > 0).fill_null(False).to_numpy()
    possible = np.outer(told, told) & ~disorder(material.sentences)
    sampled = np.random.default_rng(0).random(possible.shape) < 1 / _ONE_IN
    return {
        "retells": _pairs(features, story.retells, (possible | possible.T) & sampled),
        "explains": _pairs(features, story.explains, possible & story.labels["needs"].is_not_null().to_numpy()),
    }


def _pairs(features: Mapping[str, Floats], answers: Flags, which: Flags) -> Pairs:
    return Pairs(list(features), np.column_stack([values[which] for values in features.values()]), answers[which])


def fit(found: Sequence[Mapping[str, Pairs]]) -> Critic:
    return Critic(**{question: _weights([own[question] for own in found]) for question in found[0]})


def _weights(found: Sequence[Pairs]) -> dict[str, float]:
    table, answers = np.vstack([own.table for own in found]), np.concatenate([own.answers for own in found])
    mean, scale = table.mean(axis=0), table.std(axis=0) + _LEAST_SCALE
    model = LogisticRegression(C=_STRENGTH, solver="newton-cholesky", tol=1e-7).fit((table - mean) / scale, answers)
    weights = (model.coef_[0] / scale).round(3)
    bias = round(float(model.intercept_[0] - weights @ mean), 3)
    return {"bias": bias, **dict(zip(found[0].names, weights.tolist(), strict=True))}


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    every = stories(data, corpora, find_method("themeflow").needs)
    return [asdict(fit([examples(story, main_material(collection, Request())) for story, collection, _ in every]))]
