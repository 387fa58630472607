"""One metric's result for one summary."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    """Each figure is from 0 to 1."""

    recall: float
    precision: float
    f1: float

    @classmethod
    def of(cls, recall: float, precision: float) -> "Score":
        return cls(recall, precision, share(2 * recall * precision, recall + precision))


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
