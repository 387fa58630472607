"""Original and modified Pyramid scores (Harabagiu and Lacatusu 2010, section 5.1.2) from a user's annotations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from themeflow.errors import ThemeflowError
from themeflow.eval.spreadsheet import read_columns

COLUMNS = ("topic", "kind", "summary", "unit")
UNMATCHED = "unmatched"  # a content unit of a system's summary that no reference has

_Units = dict[str, dict[str, list[str]]]  # by topic, then by author or system


@dataclass(frozen=True)
class PyramidScore:
    system: str
    topic: str
    original: float
    modified: float


class Pyramid:
    """A topic's content units, each weighted by the number of references that express it."""

    def __init__(self, references: Sequence[Set[str]]) -> None:
        self.weights = Counter(unit for units in references for unit in units)
        self.average_size = self.weights.total() / len(references)

    def best(self, size: float) -> float:
        """The most that so many units can weigh. A fraction of a unit earns that share of the next weight."""
        weights = sorted(self.weights.values(), reverse=True)
        return sum(weight * min(1.0, size - rank) for rank, weight in enumerate(weights) if rank < size)

    def score(self, units: Iterable[str], unmatched: int = 0) -> tuple[float, float]:
        """OBS / MAXO and OBS / MAXM. A unit that is repeated counts once."""
        found = set(units)
        observed = sum(self.weights[unit] for unit in found)
        if not observed:
            return 0.0, 0.0
        return observed / self.best(len(found) + unmatched), observed / self.best(self.average_size)


def score_annotations(path: Path) -> list[PyramidScore]:
    """Every system's scores on every topic."""
    references, summaries = _read(path)
    systems = sorted({system for found in summaries.values() for system in found})
    if not systems:
        raise ThemeflowError(f"{path} has no row whose kind is system.")
    scores = []
    for topic in sorted(references.keys() | summaries.keys()):
        if topic not in references:
            raise ThemeflowError(f"{path}: the topic {topic} has no reference.")
        pyramid = Pyramid([set(units) for units in references[topic].values()])
        for system in systems:
            units = summaries.get(topic, {}).get(system)
            if units is None:
                raise ThemeflowError(f"{path}: {system} has no annotation for the topic {topic}.")
            matched = set(units) - {UNMATCHED, ""}
            if unknown := sorted(matched - pyramid.weights.keys()):
                raise ThemeflowError(
                    f"{path}: no reference for the topic {topic} has {system}'s unit {unknown[0]!r}. "
                    f"Correct it, or write {UNMATCHED}."
                )
            scores.append(PyramidScore(system, topic, *pyramid.score(matched, units.count(UNMATCHED))))
    return sorted(scores, key=lambda score: (score.system, score.topic))


def _read(path: Path) -> tuple[_Units, _Units]:
    kinds: dict[str, _Units] = {"reference": defaultdict(dict), "system": defaultdict(dict)}
    for number, (topic, kind, summary, unit) in read_columns(path, COLUMNS).items():
        kind, unit = kind.casefold(), unit.casefold()
        if not topic or not summary or kind not in kinds:
            raise ThemeflowError(f"{path}, row {number}: give a topic, a summary, and reference or system as the kind.")
        if kind == "reference" and unit in ("", UNMATCHED):
            raise ThemeflowError(f"{path}, row {number}: a reference's unit needs a name (topic {topic}).")
        kinds[kind][topic].setdefault(summary, []).append(unit)
    return kinds["reference"], kinds["system"]
