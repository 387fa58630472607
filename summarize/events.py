"""Choosing and wording a timeline's entries. The command, the report and the analysis all read them here."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from themeflow.etl.language.dates.words import MONTHS, NEAR_DAYS, WEEKDAYS
from themeflow.etl.language.keys import content, keys
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.material import read_material
from themeflow.summarize.default.wordings import Source, Wording, wordings_of
from themeflow.summarize.default.years import with_year_once
from themeflow.summarize.method import Pick

Row = dict[str, Any]

TOP, PER_DAY = 12, 3
_CANDIDATES, _CANDIDATES_AN_ENTRY = 100, 4
_LEAST_ALONE, _LEAST_WORTH, _LEAST_WORTH_SAID = 0.6, 0.55, 0.75
# An article's first sentence needs less worth, and if it is this clear, no word of it waits for an introduction.
_LEAST_WORTH_LEAD, _CLEAR = 0.4, 0.85
# For the main event: what a lacking day costs, and the least `opener` and `alone` of its last resorts.
_UNDATED, _OPENS, _LEAST_VAGUE = 0.8, 0.5, 0.5
_LONG = 45  # words
# Two sentences tell one event if they are this likely to repeat each other, or share this much of the shorter's words.
# On one day they need less. More than `_NEAR` days apart, they also need one theme.
_REPEATS, _REPEATS_DAY, _SHARED, _SHARED_DAY, _NEAR = 0.5, 0.2, 0.6, 0.35, 2
_DAY_NAMES = "|".join(name for name in (*WEEKDAYS, *NEAR_DAYS) if len(name) > 4)
_DANGLING = re.compile(rf"\b(?:{_DAY_NAMES})\b(?!,? (?:\d+ )?(?:{'|'.join(MONTHS)})\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Event:
    """Unless it is `exact`, the articles say only that it had happened by its `day`. `articles` tell its theme."""

    day: datetime.date
    exact: bool
    main: bool
    articles: int
    pick: Pick


def choose_events(collection: Collection, top: int = TOP, per_day: int = PER_DAY) -> list[Event]:
    """In order of time, and within a day by importance."""
    candidates = collection.sql("timeline/candidates", most=_CANDIDATES + _CANDIDATES_AN_ENTRY * top)
    if candidates.is_empty():
        return []
    material = read_material(collection, candidates, collection.sql("default/concepts"))
    repeats = {(id, other): chance for id, other, chance, *_ in material.retellings.iter_rows()}
    sourced = list(zip(material.sentences.to_dicts(), material.sources, strict=True))
    sourced.sort(key=lambda pair: (-pair[0]["score"], pair[0]["sentence_id"]))
    rows = [worded for row, source in sourced if (worded := _worded(row, source))]
    main = _main_event(rows, candidates.filter("main", basis="stated")["day"].first())
    if main is None or not (main["main"] or main["day"] in candidates.filter("main")["day"]):
        # Every clear telling may have an outdated toll. One that leaves "the crash" unexplained is better than none.
        vague = (_worded(row, _explained(source, "description")) for row, source in sourced if row["main"])
        main = next((row for row in vague if row and row["basis"] == "stated" and row["stands"] > _LEAST_VAGUE), main)
    chosen = [main] if main else []
    days = Counter(row["day"] for row in chosen)
    for row in filter(_is_fit, rows):
        if len(chosen) < top and days[row["day"]] < per_day and not any(_is_same(row, o, repeats) for o in chosen):
            chosen.append(row)
            days[row["day"]] += 1
    chosen.sort(key=lambda row: row["day"])
    edits = with_year_once([(row["source"], row["wording"]) for row in chosen])
    return [
        Event(row["day"], row["basis"] != "by", row is main, row["document_count"], Pick(row["sentence_id"], own))
        for row, own in zip(chosen, edits, strict=True)
    ]


def why_no_events(collection: Collection) -> str:
    if collection.sql("timeline/dates").item():
        return "There is no timeline: no sentence that stands by itself gives the day of its event beyond doubt."
    return (
        "There is no timeline: the articles have no dates, so a day such as “Tuesday” cannot be placed. "
        "Put a date under each title, or give a table with a date column."
    )


def _is_fit(row: Row) -> bool:
    least = _LEAST_WORTH_SAID if row["basis"] == "said" else _LEAST_WORTH if row["position"] else _LEAST_WORTH_LEAD
    return bool(row["basis"] in ("stated", "said") and row["stands"] >= _LEAST_ALONE and row["tells"] >= least)


def _main_event(rows: Sequence[Row], day: object) -> Row | None:
    """The best sentence that dates the main event, or else the first report of it. Its `day` may be known."""
    clear = [row for row in rows if row["stands"] >= _LEAST_ALONE / 2]
    told = [row for row in clear if any(not _is_cut(start, row["wording"]) for start in row["main_chars"])]
    dated = [row for row in told if row["basis"] != "by"]
    first = sorted(told, key=lambda row: row["day"])
    ways = (
        (row for row in dated if row["main"] and row["basis"] == "stated" and _is_fit(row)),
        (row for row in dated if row["day"] == day and _is_fit(row)),
        (row for row in dated if row["witnesses"] > 1 and _is_fit(row)),  # as in "voted to grant"
        (row for row in dated if row["main"]),
        (row for row in first if row["main"]),
        sorted(told, key=lambda row: -row["score"] * (_UNDATED if row["basis"] == "by" else 1)),
        (row for row in clear if row["opens"] > _OPENS),
    )
    return next(chain(*ways), None)


def _is_same(row: Row, other: Row, repeats: dict[tuple[str, str], float]) -> bool:
    pair = row["sentence_id"], other["sentence_id"]
    chance = max(repeats.get(pair, 0), repeats.get(pair[::-1], 0))
    shared = len(row["words"] & other["words"]) / max(min(len(row["words"]), len(other["words"])), 1)
    theme, apart = row["theme_id"] == other["theme_id"], abs((row["day"] - other["day"]).days)
    alike = chance >= _REPEATS or shared >= _SHARED
    if apart == 0:
        return bool(theme or row["subject"] == other["subject"] or chance >= _REPEATS_DAY or shared >= _SHARED_DAY)
    return bool(theme or alike if apart <= _NEAR or other["basis"] == "by" else theme and alike)


def _is_cut(offset: int | None, wording: Wording) -> bool:
    return offset is not None and any(cut.start <= offset < cut.end for cut in wording.cuts)


def _explained(source: Source, *kinds: str) -> Source:
    needs = [replace(need, clear=True) if need.kind in kinds and need.first is None else need for need in source.needs]
    return replace(source, needs=needs)


def _worded(row: Row, source: Source) -> Row | None:
    """The row with its fullest form that needs nothing before it. Its days are written out."""

    def faults(wording: Wording) -> tuple[int, ...]:
        dropped = sum(edit.kind == "date" and not edit.replacement.strip(" ,.") for edit in wording.edits)
        removed = [cut for cut in wording.cuts if cut.origin is None]
        added = len(wording.cuts) - len(removed)
        return dropped, max(len(wording.text.split()) - _LONG, 0), len(removed), -added, -len(wording.text)

    if row["position"] == 0 and row["stands"] >= _CLEAR:
        source = _explained(source, "name", "description")
    fit = (
        wording
        for wording in wordings_of(source, lambda text: len(text.split()), lambda cues: False)
        if not (wording.after or wording.continues or _DANGLING.search(wording.text))
        and not (_is_cut(row["verb_char"], wording) or _is_cut(row["time_char"], wording))
        and not any(cut.kind in ("day", "attribution") for cut in wording.cuts)
    )
    best = min(fit, key=faults, default=None)
    return None if best is None else row | {"source": source, "wording": best, "words": content(keys(best.text))}
