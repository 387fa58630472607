"""The combined scores: assessors' ratings, predicted from the single measures with shipped weights."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from themeflow.etl.shipped import read_shipped
from themeflow.types import fingerprint

GRID_FILE = Path(__file__).parent.parent / "data" / "reading_grid.json"
RATINGS_FILE = GRID_FILE.with_name("reading.json")
LOWEST, HIGHEST = 1.0, 5.0


@cache
def load_weights(path: Path) -> Any:
    return read_shipped(path)


def weights_digest() -> str:
    return fingerprint(*(json.dumps(load_weights(path), sort_keys=True) for path in (GRID_FILE, RATINGS_FILE)))[:8]


def predict_rating(measures: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """A logistic curve keeps it on the scale without the ties that clipping would make. No text rates lowest."""
    if not measures["words"]:
        return LOWEST
    total = sum(weight * (1 if name == "intercept" else measures[name]) for name, weight in weights.items())
    return LOWEST + (HIGHEST - LOWEST) * (1 + math.tanh(total / 2)) / 2


def predict_ratings(measures: Mapping[str, float]) -> dict[str, float]:
    return {name: predict_rating(measures, weights) for name, weights in load_weights(RATINGS_FILE).items()}
