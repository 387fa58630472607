"""The shipped weights, which `make train` fits."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from themeflow.etl.shipped import read_shipped

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "gflow.json"


@dataclass(frozen=True)
class Tradeoffs:
    """The paper's alpha (coherence), beta (the price of a sentence) and lambda (negative edges).

    Gamma, which the paper lacks, discounts the salience of words that a summary repeats.
    """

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
