"""The weights of the `fitness` stage, from the model-labelled sentences in `fitness_labels.csv`.

A sentence is given by its corpus, topic and id. `drawn` says why it was labelled: as an article's `lead`, as one of the
`top` candidates, or as an `other`, at random. Each judgement is 0 for no, 1 for borderline and 2 for yes:

- `opener`: as the first sentence it says what the story is, or presents the subject, and presumes nothing.
- `alone`: it is fully understood after a good opening from another article, given that people are named in full,
  pronouns are replaced, a leading "But" is dropped and weekdays are rewritten.
- `worth`: it tells a main fact, development, cause, consequence or what is next, however clearly.
"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from themeflow.graph.story.fitness.features import read_features
from themeflow.graph.story.fitness.model import JUDGEMENTS, Model, as_table
from themeflow.workspace.stages import STAGES
from training.corpora import training_topics
from training.recipes import Content

LABELS = Path(__file__).with_name("fitness_labels.csv")
YES = 2
_STRENGTH = 0.02  # the inverse of the penalty on large weights
_SPREAD = 4  # standard deviations from its mean to which a feature is held
_LEAST_SCALE = 0.05  # so that a rare feature cannot take a large weight cheaply
_FOLDS = 5


def read_topics(data: Path, corpora: Sequence[str]) -> dict[str, pl.DataFrame]:
    """The features of every usable sentence, by topic."""
    return {
        topic.name: read_features(topic.inputs) for topic in training_topics(data, STAGES["fitness"].requires, corpora)
    }


def fit(topics: dict[str, pl.DataFrame]) -> Model:
    """A borderline sentence counts half as a yes and half as a no."""
    every = pl.concat((own.with_columns(topic=pl.lit(name)) for name, own in topics.items()), how="diagonal")
    labels = pl.read_csv(LABELS)
    labelled = labels.join(every.fill_null(0), ["topic", "sentence_id"], maintain_order="left")
    features = labelled.select("sentence_id", *sorted(set(labelled.columns) - set(labels.columns)))
    ranges = {column.name: _range(column) for column in features.drop("sentence_id")}
    table = as_table(features, ranges)
    mean, scale = table.mean(axis=0), table.std(axis=0) + _LEAST_SCALE
    twice, answers = np.tile((table - mean) / scale, (2, 1)), np.repeat([1, 0], len(table))
    weights, bias = {}, {}
    for judgement in JUDGEMENTS:
        share = labelled[judgement].to_numpy() / YES
        model = LogisticRegression(C=_STRENGTH, max_iter=1000, tol=1e-7).fit(twice, answers, np.r_[share, 1 - share])
        own = (model.coef_[0] / scale).round(3)
        weights[judgement] = dict(zip(ranges, own.tolist(), strict=True))
        bias[judgement] = round(float(model.intercept_[0] - own @ mean), 3)
    return Model(ranges, weights, bias)


def _range(column: pl.Series) -> list[float]:
    values = column.to_numpy()
    reach = _SPREAD * (values.std() + _LEAST_SCALE)
    ends = max(values.min(), values.mean() - reach), min(values.max(), values.mean() + reach)
    return [round(float(end), 3) for end in ends]


def held_out(topics: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """`topic` and the stage's rows, from weights that did not see the topic."""
    names, rows = sorted(topics), []
    for fold in range(_FOLDS):
        left_out = names[fold::_FOLDS]
        model = fit({name: topics[name] for name in names if name not in left_out})
        rows += [model.chances(topics[name]).with_columns(topic=pl.lit(name)) for name in left_out]
    return pl.concat(rows)


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(fit(read_topics(data, corpora)))]
