"""The story by day, and the figures that changed or that articles disagree on."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from themeflow.summarize.collection import Collection
from themeflow.summarize.report.articles import Library, Quote, shorten

T = TypeVar("T")

MOST_DAYS = 14
_EVENTS_A_DAY, _MOST_EVENTS = 2, 8
_MOST_MEASURES, _MOST_READINGS = 5, 10
_LONGEST_LINE = 220


@dataclass(frozen=True)
class Day:
    """`events` are themes that the articles date to this day, and `news` leads one of the `articles` that it saw."""

    date: datetime.date
    events: list[tuple[str, Quote]]
    news: tuple[str, Quote] | None
    articles: int


@dataclass(frozen=True)
class Timeline:
    days: list[Day]
    more_days: int


@dataclass(frozen=True)
class Reading:
    """A figure as one day reported it. `share` is its size beside the greatest; one `apart` may count something else."""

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
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]


def read_timeline(collection: Collection, library: Library) -> Timeline:
    events: dict[datetime.date, list[tuple[str, str]]] = defaultdict(list)
    for day, label, sentence_id in collection.sql("report/events").iter_rows():
        if sentence_id in library.row_of and len(events[day]) < _EVENTS_A_DAY:
            events[day].append((label, sentence_id))
    eventful = list(events)[:_MOST_EVENTS]

    strays = set(collection.sql("report/strays")["document_id"])
    firsts = collection.sentences.filter("usable").unique("document_id", keep="first", maintain_order=True)
    leads: dict[datetime.date, list[str]] = defaultdict(list)
    for day, document_id, sentence_id in firsts["date", "document_id", "sentence_id"].iter_rows():
        if day and document_id not in strays:
            leads[day].append(sentence_id)

    others = sorted(leads.keys() - set(eventful))
    days = [
        Day(
            day,
            [(shorten(label, _LONGEST_LINE), library.quote(id)) for label, id in events.get(day, ())],
            _news(library, leads[day]) if day in leads else None,
            len(leads.get(day, ())),
        )
        for day in sorted([*eventful, *spread(others, MOST_DAYS - len(eventful))])
    ]
    return Timeline(days, len(leads.keys() | events.keys()) - len(days))


def _news(library: Library, leads: Sequence[str]) -> tuple[str, Quote]:
    """The headline of a day's first article, or its first sentence if it has none."""
    quote = library.quote(min(leads, key=lambda id: library.article_of(id).number))
    article = quote.article
    return shorten(quote.text if article.name == article.file else article.name, _LONGEST_LINE), quote


def read_measures(collection: Collection, library: Library) -> list[Measure]:
    """The counts that were revised or disputed, those with the most reports first."""
    by_name: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in collection.sql("report/figures").iter_rows(named=True):
        if row["sentence_id"] in library.row_of:
            by_name[row["name"]].append(row)
    changed = [
        rows
        for rows in by_name.values()
        if len({row["value"] for row in rows}) > 1 and any(row["outdated"] or row["disputed"] for row in rows)
    ]
    return [_measure(library, rows) for rows in sorted(changed, key=len, reverse=True)[:_MOST_MEASURES]]


def _measure(library: Library, rows: Sequence[dict[str, Any]]) -> Measure:
    main = next(row["measure"] for row in rows if row["outdated"] or row["disputed"])
    kept = spread(rows, _MOST_READINGS)
    greatest = max(row["value"] for row in kept) or 1
    readings = [
        Reading(
            row["text"],
            row["value"] / greatest,
            library.quote(row["sentence_id"]),
            latest=row["latest"] and row["measure"] == main and row["date"] == kept[-1]["date"],
            disputed=row["disputed"],
            apart=row["measure"] != main,
        )
        for row in kept
    ]
    name = rows[0]["name"]
    return Measure(name[:1].upper() + name[1:], readings, len(rows) - len(kept))
