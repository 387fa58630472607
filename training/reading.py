"""Fit the reading measures.

The entity grid learns to tell the training corpora's articles from their permutations. The combined scores
learn NIST assessors' ratings of DUC 2006's automatic summaries.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from themeflow.eval.reading.analysis import analyse
from themeflow.eval.reading.faults import KINDS
from themeflow.eval.reading.grid import TRANSITIONS, grid_row, transition_shares
from themeflow.eval.reading.measures import measures_of
from themeflow.eval.reading.scores import HIGHEST, LOWEST
from training.corpora import training_topics
from training.recipes import Content

Array = NDArray[np.float64]

QUESTIONS = {"reading": "5", "clarity": "3"}
# The only direction in which each measure may move a score.
SIGNS = dict.fromkeys((*KINDS, "bad_opening", "repetition", "negative_edges"), -1) | {
    "positive_edges": 1,
    "entity_grid": 1,
}
# Every measure keeps a small weight (per standard deviation), so that no fault is free to a method that is tuned on it.
_LEAST_WEIGHT = 0.02
_RIDGE = 30.0
_PASSAGE_SENTENCES = 12
_PERMUTATIONS = 5


@dataclass(frozen=True)
class Rated:
    """A summary with its assessor's ratings. `system` is a number for a program, a letter for a person."""

    topic: str
    system: str
    text: str
    ratings: dict[str, int]


def rated_summaries(data: Path) -> list[Rated]:
    corpus = data / "duc2006"
    rows = map(str.split, (corpus / "linguistic_quality.table").read_text(encoding="utf-8").splitlines())
    given = {(row[0], row[3], row[4]): int(row[5]) for row in rows if len(row) == 6 and row[5].isdigit()}
    rated = []
    for path in sorted((corpus / "peers").iterdir()):
        topic, *_, system = path.name.split(".")
        ratings = {name: given[topic, system, question] for name, question in QUESTIONS.items()}
        rated.append(Rated(topic, system, path.read_text(encoding="utf-8", errors="replace"), ratings))
    return rated


def permutation_contrasts(data: Path, corpora: Sequence[str]) -> Array:
    """Rows of an article's opening transitions, less those of one of its permutations."""
    return np.array(list(_contrasts(data, corpora)))


def _contrasts(data: Path, corpora: Sequence[str]) -> Iterator[Array]:
    for topic in training_topics(data, corpora=corpora):
        for document in topic.inputs.documents:
            rows = [grid_row(sentence) for sentence in document.sentences[:_PASSAGE_SENTENCES]]
            original, shuffler = np.array(transition_shares(rows)), random.Random(document.id)
            for _ in range(_PERMUTATIONS):
                # With the ends free to move, the ranker learns only that a news story's first sentence is long.
                middle = rows[1:-1]
                permuted = [*rows[:1], *shuffler.sample(middle, len(middle)), *rows[1:][-1:]]
                if permuted != rows:
                    yield original - transition_shares(permuted)


def fit_grid(contrasts: Array) -> dict[str, float]:
    """A pairwise ranker, shifted so that a text whose sentences share no noun scores about 0."""
    both = np.vstack([contrasts, -contrasts])
    weights = LogisticRegression(fit_intercept=False).fit(both, np.arange(len(both)) < len(contrasts)).coef_[0]
    weights -= np.mean([weights[TRANSITIONS.index(transition)] for transition in ("X-", "-X")])
    return {name: round(float(weight), 4) for name, weight in zip(TRANSITIONS, weights, strict=True)}


def fit_ratings(rated: Sequence[Rated], measures: Sequence[dict[str, float]], name: str) -> dict[str, float]:
    """Least squares under the sign constraints. Each topic has an offset, which absorbs its assessor's severity."""
    raw = np.array([[row[measure] * sign for measure, sign in SIGNS.items()] for row in measures])
    mean, spread = raw.mean(axis=0), np.maximum(raw.std(axis=0), 1e-9)
    topics = np.array([summary.topic for summary in rated])
    design = np.hstack([(raw - mean) / spread, topics[:, None] == np.unique(topics), np.ones((len(raw), 1))])
    penalty = np.array([_RIDGE] * len(SIGNS) + [1.0] * len(set(topics)) + [0.0])
    ratings = np.array([summary.ratings[name] for summary in rated])

    def loss(weights: Array) -> tuple[float, Array]:
        share = expit(design @ weights)
        error = LOWEST + (HIGHEST - LOWEST) * share - ratings
        slope = design.T @ (error * (HIGHEST - LOWEST) * share * (1 - share))
        return float(error @ error + penalty @ weights**2), 2 * (slope + penalty * weights)

    bounds = [(_LEAST_WEIGHT if i < len(SIGNS) else None, None) for i in range(len(penalty))]
    fitted = minimize(loss, np.zeros(len(penalty)), jac=True, bounds=bounds, method="L-BFGS-B").x
    slopes = fitted[: len(SIGNS)] / spread
    weights = {measure: slope * sign for (measure, sign), slope in zip(SIGNS.items(), slopes, strict=True)}
    return {key: round(float(value), 4) for key, value in {"intercept": fitted[-1] - slopes @ mean, **weights}.items()}


def build(data: Path, _: Sequence[str]) -> list[Content]:
    rated = [summary for summary in rated_summaries(data) if summary.system.isdigit()]
    measures = [measures_of(analysis) for analysis in analyse([summary.text for summary in rated])]
    return [{name: fit_ratings(rated, measures, name) for name in QUESTIONS}]


def build_grid(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [fit_grid(permutation_contrasts(data, corpora))]
