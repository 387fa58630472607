"""The figures that changed or that articles disagree on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from themeflow.summarize.collection import Collection
from themeflow.summarize.output.report.articles import Library, Quote

T = TypeVar("T")
Row = dict[str, Any]

_MOST_MEASURES, _MOST_READINGS, _MOST_APART = 5, 10, 2


@dataclass(frozen=True)
class Reading:
    """A figure on one day. `share` is its size beside the greatest; one `apart` may count something else."""

    text: str
    share: float
    quote: Quote
    latest: bool
    disputed: bool
    apart: bool


@dataclass(frozen=True)
class Measure:
    name: str
    readings: list[Reading]
    more: int


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // max(most - 1, 1)] for step in range(most)]


def read_measures(collection: Collection, library: Library) -> list[Measure]:
    """The counts that were revised or disputed, those with the most reports first."""
    by_measure: dict[str, list[Row]] = defaultdict(list)
    rows = [row for row in collection.sql("report/figures").to_dicts() if row["sentence_id"] in library.row_of]
    for row in rows:
        by_measure[row["measure"]].append(row)
    changed: dict[str, list[Row]] = {}
    for own in sorted(by_measure.values(), key=len, reverse=True):
        if len({row["value"] for row in own}) > 1 and any(row["outdated"] or row["disputed"] for row in own):
            changed.setdefault(own[0]["name"], own)
    return [_measure(library, own, rows) for own in list(changed.values())[:_MOST_MEASURES]]


def _measure(library: Library, own: Sequence[Row], every: Sequence[Row]) -> Measure:
    """A later count under the same name may or may not revise this one. It is shown apart, and none is the latest."""
    name, last = own[-1]["name"], own[-1]["date"]
    later = [row for row in every if row["name"] == name and last and row["date"] and row["date"] > last]
    kept, apart = spread(own, _MOST_READINGS), later[-_MOST_APART:]
    greatest = max(row["value"] for row in [*kept, *apart]) or 1
    readings = [
        Reading(
            row["text"],
            row["value"] / greatest,
            library.quote(row["sentence_id"]),
            latest=row is own[-1] and row["latest"] and bool(last) and not (later or row["disputed"]),
            disputed=row["disputed"] and row not in apart,
            apart=row in apart,
        )
        for row in [*kept, *apart]
    ]
    return Measure(name[:1].upper() + name[1:], readings, len(own) - len(kept))
