"""The weights of the `fitness` stage, from the model-labelled sentences in `fitness_labels.csv`.

A sentence is given by its corpus, topic, document and offsets. `drawn` says why it was chosen: as an article's `lead`,
as one of the `top` candidates, or as an `other`, at random. Each judgement is 0 for no, 1 for borderline and 2 for yes:

- `opener`: as the first sentence it says what the story is, or presents the subject, and presumes nothing.
- `alone`: it is fully understood after a good opening from another article, given that people are named in full,
  pronouns are replaced, a leading "But" is dropped and weekdays are rewritten.
- `worth`: it tells a main fact, development, cause, consequence or what is next, however clearly.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from themeflow.etl.stage import Inputs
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


@dataclass(frozen=True)
class Topic:
    """The features of every usable sentence, and the labels of some."""

    features: pl.DataFrame
    labels: pl.DataFrame


def labels_of(inputs: Inputs, labels: pl.DataFrame) -> pl.DataFrame:
    """A topic's labels, by `sentence_id`. One whose sentence is now split otherwise is left out."""
    place = ["document_id", "start_char", "end_char"]
    sentences = inputs["sentences"].select("sentence_id", *place)
    return labels.filter(topic=inputs.collection).join(sentences, place, maintain_order="left").drop(place)


def read_topics(data: Path, corpora: Sequence[str]) -> list[Topic]:
    labels, topics = pl.read_csv(LABELS), training_topics(data, STAGES["fitness"].requires, corpora)
    return [Topic(read_features(topic.inputs), labels_of(topic.inputs, labels)) for topic in topics]


def fit(topics: Sequence[Topic]) -> Model:
    """A borderline sentence counts half as a yes and half as a no."""
    rows = (topic.labels.join(topic.features, "sentence_id", maintain_order="left") for topic in topics)
    labelled = pl.concat(rows, how="diagonal").fill_null(0)
    features = labelled.select("sentence_id", *sorted(set(labelled.columns) - set(topics[0].labels.columns)))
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


def held_out(topics: Sequence[Topic]) -> list[pl.DataFrame]:
    """The stage's rows for each topic, from weights that did not see it."""
    models = [fit([own for place, own in enumerate(topics) if place % _FOLDS != fold]) for fold in range(_FOLDS)]
    return [models[place % _FOLDS].chances(topic.features) for place, topic in enumerate(topics)]


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(fit(read_topics(data, corpora)))]
