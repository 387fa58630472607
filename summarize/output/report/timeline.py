"""The story by day, and the figures that changed or that articles disagree on."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from themeflow.etl.language.keys import content, keys
from themeflow.summarize.collection import Collection
from themeflow.summarize.output.report.articles import Library, Quote, shorten

T = TypeVar("T")
Row = dict[str, Any]

MOST_DAYS = 14
_EVENTS_A_DAY, _MOST_EVENTS = 2, 8
_MOST_MEASURES, _MOST_READINGS, _MOST_APART = 5, 10, 2
# A story of few days shows several articles of each, up to this many in all.
_FEWEST_NEWS = 5
_LONGEST_LINE = 220


@dataclass(frozen=True)
class Day:
    """`events` are themes that the articles date to this day. `news` stands for its articles but for `more`."""

    date: datetime.date
    events: list[tuple[str, Quote]]
    news: list[tuple[str, Quote]]
    more: int


@dataclass(frozen=True)
class Timeline:
    days: list[Day]
    more_days: int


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


def read_timeline(collection: Collection, library: Library) -> Timeline:
    events: dict[datetime.date, list[tuple[str, str]]] = defaultdict(list)
    for day, label, sentence_id in collection.sql("report/events").iter_rows():
        if sentence_id in library.row_of and len(events[day]) < _EVENTS_A_DAY:
            said = keys(" ".join(other for other, _ in events[day]))
            if content(keys(label)).isdisjoint(said):  # or it is likely the same event in other words
                events[day].append((label, sentence_id))
    eventful = list(events)[:_MOST_EVENTS]

    strays = set(collection.sql("report/strays")["document_id"])
    firsts = collection.sentences.filter("usable").unique("document_id", keep="first", maintain_order=True)
    leads: dict[datetime.date, list[str]] = defaultdict(list)
    for day, document_id, sentence_id in firsts["date", "document_id", "sentence_id"].iter_rows():
        if day and document_id not in strays:
            leads[day].append(sentence_id)

    dates = sorted([*eventful, *spread(sorted(leads.keys() - set(eventful)), MOST_DAYS - len(eventful))])
    room = max(_FEWEST_NEWS // max(len(dates), 1), 1)
    days = [_day(library, date, events.get(date, ()), leads.get(date, ()), room) for date in dates]
    return Timeline(days, len(leads.keys() | events.keys()) - len(days))


def _day(
    library: Library, date: datetime.date, events: Sequence[tuple[str, str]], leads: Sequence[str], room: int
) -> Day:
    """An article is given by its headline or, if it has none, by its first sentence unless an event is from that."""
    news: dict[str, Quote] = {}
    for id in spread(sorted(leads, key=lambda id: library.article_of(id).number), room):
        quote = library.quote(id)
        if quote.article.name != quote.article.file:
            news.setdefault(quote.article.name, quote)
        elif all(id != other for _, other in events):
            news.setdefault(shorten(quote.text, _LONGEST_LINE), quote)
    told = [(shorten(label, _LONGEST_LINE), library.quote(id)) for label, id in events]
    return Day(date, told, list(news.items()), len(leads) - len(news))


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
