"""Where things go in the plots. Places are percentages, so a plot fills any width while its text keeps its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

# The scatter plot in pixels, as in evaluation.css: its width on a phone and at most, and its height.
_WIDTHS, _HEIGHT = (290, 770), 400
_LETTER, _LINE, _DOT = 7.5, 14, 5
CROWD = 12  # more systems than this crowd the plot


@dataclass(frozen=True)
class _Box:
    """A rectangle in pixels: its middle across at each of the widths, its middle down, and half its size."""

    xs: tuple[float, ...]
    y: float
    across: float
    up: float

    def inside(self) -> bool:
        return self.across <= self.xs[0] <= _WIDTHS[0] - self.across and self.up <= self.y <= _HEIGHT - self.up

    def meets(self, other: Self) -> bool:
        """Whether the two overlap at any width. Their distance changes evenly from the least width to the greatest."""
        if abs(self.y - other.y) >= self.up + other.up:
            return False
        gaps = [own - theirs for own, theirs in zip(self.xs, other.xs, strict=True)]
        return min(gaps) < self.across + other.across and max(gaps) > -self.across - other.across


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, values: Iterable[float]) -> Self:
        """A range with a margin around the values, and a round step that gives two to five ticks."""
        found = list(values)
        margin = 0.08 * round(max(found) - min(found), 6) or 0.5
        low, high = min(found) - margin, max(found) + margin
        unit = 10.0 ** math.floor(math.log10((high - low) / 5))
        return cls(low, high, next(unit * times for times in (1, 2, 5, 10) if (high - low) / (unit * times) <= 5))

    def place(self, value: float) -> float:
        return round(min(100, max(0, 100 * (value - self.low) / (self.high - self.low))), 2)

    def ticks(self) -> list[tuple[float, str]]:
        steps = range(math.ceil(max(self.low, 0) / self.step), math.floor(self.high / self.step) + 1)
        decimals = max(0, -math.floor(math.log10(self.step)))
        return [(self.place(count * self.step), f"{count * self.step:.{decimals}f}") for count in steps]


@dataclass(frozen=True)
class Label:
    """The text for a point, and its middle's distance from the point in pixels."""

    text: str
    dx: float
    dy: float
    far: bool  # it needs a line to its point


def place_labels(names: Sequence[str], points: Sequence[tuple[float, float]]) -> list[Label]:
    """Put each label at the nearest free spot. Where names would not fit, the systems' numbers stand for them."""
    named = max(map(len, names)) <= (3 if len(names) > CROWD else 22)
    dots = [_Box(tuple(x * width / 100 for width in _WIDTHS), y * _HEIGHT / 100, _DOT, _DOT) for x, y in points]
    taken, labels = list(dots), []
    for number, (name, dot) in enumerate(zip(names, dots, strict=True), 1):
        text = name if named else str(number)
        across, up = len(text) * _LETTER / 2 + 1, _LINE / 2
        spots = [
            (ring, dx, dy, _Box(tuple(x + dx for x in dot.xs), dot.y + dy, across, up))
            for ring, dx, dy in _spots(across, up)
        ]
        free = (spot for spot in spots if spot[3].inside() and not any(map(spot[3].meets, taken)))
        ring, dx, dy, box = next(free, spots[0])
        taken.append(box)
        labels.append(Label(text, round(dx, 1), round(dy, 1), ring > 0))
    return labels


def _spots(across: float, up: float) -> Iterable[tuple[int, float, float]]:
    """Offsets for a label of this half width and half height, in widening rings, the corners first."""
    for ring in range(24):
        gap = _DOT + 0.5 + ring * _LINE / 2
        for right, down in ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)):
            yield ring, right * (across + gap - 4 * abs(down)), down * (up + gap)
