"""The critic's weights, from the model-labelled briefs in `critic_labels.csv`.

The briefs were written by the search under random settings. Each row is a sentence, by its corpus, topic, document and
offsets, with the faults that it adds to the rows above it in its brief: b for buried, u unclear, s stray, r repeat,
o stale, f false and g garbled. What is false where it stands counts as unclear. What is garbled is not learned.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from themeflow import Collection, Request
from themeflow.summarize.default.critic import Critic
from themeflow.summarize.default.features import read_features
from themeflow.summarize.default.summarizer import main_material
from themeflow.summarize.registry import find_method
from training.corpora import opened
from training.recipes import Content

LABELS = Path(__file__).with_name("critic_labels.csv")
FIRST = {"buried": "bs", "unclear": "u", "stale": "o"}
LATER = {"unclear": "uf", "stray": "s", "repeat": "r", "stale": "o"}
_STRENGTH = 0.01  # the inverse of the penalty on large weights
_LEAST_SCALE = 0.05


@dataclass(frozen=True)
class Example:
    topic: str
    first: bool
    features: dict[str, float]
    faults: str


def examples(collection: Collection, labels: pl.DataFrame) -> Iterator[Example]:
    """A brief is followed until it has a sentence that is no longer a candidate."""
    material = main_material(collection, Request())
    features = read_features(material)
    place = ["document_id", "start_char", "end_char"]
    rows = material.sentences.select("sentence_id").with_row_index().join(collection.sentences, "sentence_id")
    labelled = labels.filter(topic=collection.name).join(
        rows.select("index", *place), place, "left", maintain_order="left"
    )
    for _, brief in labelled.group_by("brief", maintain_order=True):
        before: list[int] = []
        for row, faults in brief["index", "faults"].iter_rows():
            if row is None:
                break
            own = {name: values[row] for name, values in features.own.items()}
            for name, values in features.pairs.items() if before else ():
                own |= {f"last {name}": values[before[-1], row], f"any {name}": values[before, row].max()}
            yield Example(collection.name, not before, own, faults or "")
            before.append(row)


def read_examples(data: Path, corpora: Sequence[str]) -> list[Example]:
    labels, found = pl.read_csv(LABELS), []
    for corpus in corpora:
        with opened(data, corpus, find_method("themeflow").needs) as collections:
            found += [example for collection in collections for example in examples(collection, labels)]
    return found


def fit(found: Sequence[Example]) -> Critic:
    first, later = ([example for example in found if example.first == own] for own in (True, False))
    return Critic(
        {fault: _weights(first, codes) for fault, codes in FIRST.items()},
        {fault: _weights(later, codes) for fault, codes in LATER.items()},
    )


def _weights(found: Sequence[Example], codes: str) -> dict[str, float]:
    table = np.array([list(example.features.values()) for example in found])
    mean, scale = table.mean(axis=0), table.std(axis=0) + _LEAST_SCALE
    answers = [not set(codes).isdisjoint(example.faults) for example in found]
    model = LogisticRegression(C=_STRENGTH, max_iter=1000, tol=1e-7).fit((table - mean) / scale, answers)
    weights = (model.coef_[0] / scale).round(3)
    bias = round(float(model.intercept_[0] - weights @ mean), 3)
    return {"bias": bias, **dict(zip(found[0].features, weights.tolist(), strict=True))}


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(fit(read_examples(data, corpora)))]
