"""Seeded intervals and significance tests over topics."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from themeflow.errors import ThemeflowError

RESAMPLES = 10_000
SIGNATURE = f"interval:percentile-bootstrap-95|test:paired-randomization-two-sided|resamples:{RESAMPLES}"

_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class PairedResult:
    """The mean of a - b, its 95% interval, and the two-sided p-value."""

    difference: float
    low: float
    high: float
    p_value: float


def bootstrap_interval(values: ArrayLike, seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of the mean. The order of the values does not matter."""
    sample = np.sort(_checked(values))
    random = np.random.default_rng(seed)
    means = [sample[random.integers(len(sample), size=shape)].mean(axis=1) for shape in _batches(len(sample))]
    low, high = np.quantile(np.concatenate(means), [0.025, 0.975])
    return float(low), float(high)


def paired_test(a: ArrayLike, b: ArrayLike, seed: int = 0) -> PairedResult:
    """Compare two systems' scores on the same topics, in the same order."""
    first, second = _checked(a), _checked(b)
    if len(first) != len(second):
        raise ThemeflowError(f"A paired test needs as many scores on each side, not {len(first)} and {len(second)}.")
    differences = np.sort(first - second)
    low, high = bootstrap_interval(differences, seed)
    return PairedResult(float(differences.mean()), low, high, _randomized_p_value(differences, seed))


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value. Ties are left out by the caller."""
    if min(wins, losses) < 0:
        raise ThemeflowError("Wins and losses cannot be negative.")
    trials = wins + losses
    return min(1.0, 2 * sum(comb(trials, count) for count in range(min(wins, losses) + 1)) / (1 << trials))


def _randomized_p_value(differences: NDArray[np.float64], seed: int) -> float:
    """How often swapping the systems on random topics gives as large a gap. Few topics get every possible swap."""
    sizes = np.sort(np.abs(differences[differences != 0]))
    observed = abs(differences.sum()) - 1e-9 * sizes.sum()  # rounding must not break a tie
    if 1 << len(sizes) <= RESAMPLES:
        swaps = np.arange(1 << len(sizes))[:, None] >> np.arange(len(sizes)) & 1
        return float(np.mean(np.abs((2 * swaps - 1) @ sizes) >= observed))
    random = np.random.default_rng(seed)
    gaps = np.concatenate([random.choice([-1.0, 1.0], size=shape) @ sizes for shape in _batches(len(sizes))])
    return (int(np.sum(np.abs(gaps) >= observed)) + 1) / (RESAMPLES + 1)


def _batches(width: int) -> Iterator[tuple[int, int]]:
    """The shapes of arrays that hold all resamples between them, in bounded memory."""
    rows = max(1, _CELLS_AT_ONCE // width)
    return ((min(rows, RESAMPLES - done), width) for done in range(0, RESAMPLES, rows))


def _checked(values: ArrayLike) -> NDArray[np.float64]:
    sample = np.asarray(values, dtype=np.float64)
    if sample.ndim != 1 or not len(sample) or not np.isfinite(sample).all():
        raise ThemeflowError("An interval or a test needs a list of at least one score, all of them finite.")
    return sample
