"""How one sentence bears on a later one: two logistic models, learned from model-labelled stories."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from themeflow.etl.shipped import read_shipped
from themeflow.summarize.default.plan import Floats


@dataclass(frozen=True)
class Critic:
    """The weights of "bias" and of each feature, for the chances `[a, b]` that:

    - `retells`: b tells again something that a tells, if only in an aside;
    - `explains`: a gives what b presumes, if b presumes anything.
    """

    retells: Mapping[str, float]
    explains: Mapping[str, float]

    def retelling(self, features: Mapping[str, Floats]) -> Floats:
        odds = _odds(self.retells, features)
        return _chances((odds + odds.T) / 2)

    def explaining(self, features: Mapping[str, Floats]) -> Floats:
        return _chances(_odds(self.explains, features))


def _odds(weights: Mapping[str, float], features: Mapping[str, Floats]) -> Floats:
    return np.asarray(weights["bias"] + sum(weights[name] * values for name, values in features.items()))


def _chances(odds: Floats) -> Floats:
    """Rounded, so that the order of a sum cannot show."""
    return np.asarray(1 / (1 + np.exp(-odds))).round(4)


@cache
def shipped_critic() -> Critic:
    return Critic(**read_shipped(Path(__file__).parents[1] / "data" / "critic.json"))
