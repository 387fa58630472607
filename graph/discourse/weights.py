"""The shipped weights, which `make train` fits."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from themeflow.etl.shipped import read_shipped

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "gflow.json"


@dataclass(frozen=True)
class Tradeoffs:
    """The parameters of G-FLOW's objective, which is in summarize/papers/gflow/objective.py."""

    alpha: float
    beta: float
    lambda_: float
    gamma: float


@dataclass(frozen=True)
class Weights:
    intercept: float
    coefficients: dict[str, float]
    tradeoffs: Tradeoffs


@cache
def shipped_weights() -> Weights:
    stored = read_shipped(WEIGHTS_FILE)
    return Weights(stored["intercept"], stored["coefficients"], Tradeoffs(**stored["tradeoffs"]))
