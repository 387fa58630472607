"""The editor's faults that a sentence may add where it stands: logistic models, learned from model-labelled briefs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from themeflow.etl.shipped import read_shipped
from themeflow.summarize.default.features import Features
from themeflow.summarize.default.plan import Floats
from themeflow.summarize.default.search import Criticism

# By fault, the weight of each feature, and of "bias".
Weights = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Critic:
    """`first` judges an opening sentence. `later` judges the others, and also weighs each feature of pairs twice: with
    the `last` sentence so far, and as its greatest value with `any` of them.
    """

    first: Weights
    later: Weights

    def opening_prices(self, features: Features, price: float) -> Floats:
        return np.asarray(price * np.logaddexp(0, _odds(self.first, features)).sum(axis=1))

    def criticism(self, features: Features, price: float) -> Criticism:
        pairs = np.stack([values.round(4) for values in features.pairs.values()], axis=-1)
        last, anywhere = (
            np.array([[own[f"{place} {name}"] for own in self.later.values()] for name in features.pairs])
            for place in ("last", "any")
        )
        return Criticism(pairs, anywhere, _odds(self.later, features) + pairs @ last, price)


def _odds(weights: Weights, features: Features) -> Floats:
    """The log-odds of each fault in each sentence, by its own features."""
    columns = [own["bias"] + sum(own[name] * row for name, row in features.own.items()) for own in weights.values()]
    return np.column_stack(columns)


@cache
def shipped_critic() -> Critic:
    return Critic(**read_shipped(Path(__file__).parents[1] / "data" / "critic.json"))
