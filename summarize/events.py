"""Choosing and wording a timeline's entries. The command, the report and the analysis all read them here."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from themeflow.etl.language.dates.words import MONTH_NAMES, MONTHS, NEAR_DAYS, WEEKDAYS
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.keys import content, keys
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.material import read_material
from themeflow.summarize.default.wordings import Source, Wording, survives, wordings_of
from themeflow.summarize.default.years import with_year_once
from themeflow.summarize.method import Pick

Row = dict[str, Any]

TOP, PER_DAY = 12, 3
_CANDIDATES, _CANDIDATES_AN_ENTRY = 100, 4
_LEAST_ALONE, _LEAST_WORTH, _SAID = 0.6, 0.52, 0.16  # a statement needs so much more worth
# An article's first sentence needs less worth, and if it is this clear, no word of it waits for an introduction.
_LEAST_WORTH_LEAD, _CLEAR = 0.4, 0.85
# For the main event: what it adds to `opener` to state it or just to name it, and what is left of that for each basis.
_OWN_CLAIM, _IN_PASSING, _REACTION, _LEAST_CENTRAL = 0.6, 0.1, 0.6, 0.3
_TRUST = {"stated": 1.0, "theme": 0.95, "said": 0.9, "by": 0.65}
# The least `opener` and `alone` of its last resorts, and what is left to one with an unexplained description.
_OPENS, _LEAST_VAGUE, _VAGUE = 0.6, 0.5, 0.7
_LONG = 50  # words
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
    repeats = {(id, other): (chance, start, end) for id, other, chance, start, end in material.retellings.iter_rows()}
    sourced = list(zip(material.sentences.to_dicts(), material.sources, strict=True))
    sourced.sort(key=lambda pair: (-pair[0]["score"], pair[0]["sentence_id"]))
    rows = [worded for row, source in sourced if (worded := _worded(row, source))]
    main = _main_event(collection, sourced, rows)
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
    least = (_LEAST_WORTH if row["position"] else _LEAST_WORTH_LEAD) + _SAID * (row["basis"] == "said")
    return bool(row["basis"] in ("stated", "said") and row["stands"] >= _LEAST_ALONE and row["tells"] >= least)


def _main_event(collection: Collection, sourced: Sequence[tuple[Row, Source]], rows: Sequence[Row]) -> Row | None:
    """The sentence that best tells it. One that is barred as it stands may do with less: see `_salvaged`."""
    worded = {row["sentence_id"] for row in rows}
    occasions = dict(collection.sql("timeline/occasions").iter_rows())
    barred = ((row, source) for row, source in sourced if row["sentence_id"] not in worded)
    saved = [own for row, source in barred if (own := _salvaged(row, source, occasions.get(row["sentence_id"])))]
    told = [row for row in (*rows, *saved) if row["stands"] >= _LEAST_ALONE / 2]
    dated = [row for row in told if row["main_chars"] and row["basis"] != "by"]
    first = min((row for row in dated if not row["position"]), key=lambda row: row["day"], default=None)
    plain = max((row for row in dated if row["main"]), key=_centrality, default=first)

    def merit(row: Row) -> float:
        """Beside a plain telling, or else the first lead, a later sentence that only names the event is a reaction."""
        reacts = plain is not None and row["main_chars"] and not row["main"] and row["day"] > plain["day"]
        return _centrality(row) * (_REACTION if reacts else 1)

    best = max(told, key=merit, default=None)
    return best if best and _centrality(best) >= _LEAST_CENTRAL else None


def _centrality(row: Row) -> float:
    """Highest for a sentence that could open the story, and whose own claim is the main event, on a known day."""
    named = any(not _is_cut(start, row["wording"]) for start in row["main_chars"])
    claim = max(_OWN_CLAIM * (row["main"] and named), _OWN_CLAIM * row["breaking"], _IN_PASSING * named)
    # `opens` was judged of the whole sentence.
    opens = row["opens"] * min(len(row["wording"].text) / len(row["text"]), 1)
    # With no day, a sentence is there only to say what the story is.
    claim *= opens if row["basis"] == "by" else row["tells"]
    return float((opens + claim) * row["stands"] ** 0.5 * _TRUST[row["basis"]] * row.get("whole", 1))


def _salvaged(row: Row, source: Source, occasion: int | None) -> Row | None:
    """A telling of the main event that leaves "the crash" unexplained, or is cut down to its clause after "when"."""
    if not (row["main_chars"] or row["breaking"] or row["opens"] > _OPENS):
        return None
    if occasion and any(0 <= start < occasion for start, _ in source.barred):
        rest = [cut for cut in source.optional if cut.start > occasion]
        clause = replace(source, optional=[Edit(0, occasion, "", "clause"), *rest])
        if worded := _worded(row | {"verb_char": None, "time_char": None}, clause):
            return worded | {"main": bool(row["main_chars"])}
    vague = row["main"] and row["stands"] > _LEAST_VAGUE
    return _worded(row | {"whole": _VAGUE}, _explained(source, "description")) if vague else None


def _blurs_week(text: str, edit: Edit) -> bool:
    """Beside a day, "in March" for "this week" reads as another time."""
    return "week" in text[edit.start : edit.end].lower() and any(name in edit.replacement for name in MONTH_NAMES)


def _is_same(row: Row, other: Row, repeats: Mapping[tuple[str, str], tuple[float, int, int]]) -> bool:
    sides = [(one, repeats.get((one["sentence_id"], two["sentence_id"]))) for one, two in ((row, other), (other, row))]
    # Either may have lost the words that the two share.
    lost = any(own and not survives(own[1], own[2], one["wording"].cuts) for one, own in sides)
    chance = 0 if lost else max(own[0] if own else 0 for _, own in sides)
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
        and not any(_blurs_week(source.text, edit) for edit in wording.edits)
        and not any(cut.kind in ("day", "attribution") for cut in wording.cuts)
    )
    best = min(fit, key=faults, default=None)
    return None if best is None else row | {"source": source, "wording": best, "words": content(keys(best.text))}
