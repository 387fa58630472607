"""The `figures` stage: the tolls, sums and counts of a collection, and which of them are out of date.

Figures of one kind are separate measures when they count different people, or their clauses name different places, days
or causes. A rounding, a former figure, a forecast, a passed lower bound and a syndicated copy revise nothing. A
witness's, a hospital's or a neighbouring place's count is a measure of its own.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from themeflow.etl.annotate.figures.grouping import find_series
from themeflow.etl.annotate.figures.reading import Figure, read_figures, storm_names
from themeflow.etl.annotate.figures.revisions import agree, differ, latest_of
from themeflow.etl.annotate.figures.series import Series
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import collection_frame

# An article's vote for a measure, by the sentence that first gives it: the lead, the next two, or a later one.
_LEAD, _OPENING, _LATER = 1.0, 0.6, 0.2
_DEATHS = 1.5
# The votes that the central measure needs, for each independent article.
_QUORUM = 0.25


def figures(inputs: Inputs) -> Frames:
    times = defaultdict(list)
    resolved = inputs["times"].drop_nulls("last_day").sort("sentence_id", "start_token")
    for sentence_id, start, unit, day in resolved.select("sentence_id", "start_token", "unit", "last_day").rows():
        times[sentence_id].append((start, unit, day))
    origins = dict(inputs["origins"].filter("on_topic").select("document_id", "origin_id").iter_rows())
    documents = [document for document in inputs.documents if document.id in origins]
    storms = storm_names(documents)
    found = find_series([list(read_figures(document, times, documents[0].date, storms)) for document in documents])
    central = _central(found, origins)
    rows: list[tuple[object, ...]] = []
    names = Counter[str]()
    for series in found:
        name = _name(series)
        names[name] += 1
        measure = name if names[name] == 1 else f"{name} #{names[name]}"
        rows.extend((*row, series is central) for row in _rows(series, measure, origins))
    return {"figures": collection_frame("figures", rows).sort("sentence_id", "start_char")}


def _central(found: Sequence[Series], origins: Mapping[str, str]) -> Series | None:
    """The measure that most articles give early. A story in which few do has no central figure."""

    def votes(series: Series) -> float:
        by_origin: dict[str, float] = defaultdict(float)
        for figure in series.figures:
            if figure.stance == "report" and figure.scope != "seen" and figure.number.bound != "vague":
                vote = _LEAD if figure.sentence.position == 0 else _OPENING if figure.opens else _LATER
                origin = origins[figure.sentence.document_id]
                by_origin[origin] = max(by_origin[origin], vote)
        if max(by_origin.values(), default=0) < _OPENING or sum(by_origin.values()) < _LEAD:
            return 0
        return sum(by_origin.values()) * (_DEATHS if series.figures[0].counted.kind == "dead" else 1)

    best = max(found, key=votes, default=None)
    return best if best and votes(best) >= _QUORUM * len(set(origins.values())) else None


def _name(series: Series) -> str:
    first = series.figures[0]
    place = min(series.places, key=lambda place: (-series.places[place], place), default="")
    where = ", ".join(filter(None, (series.storm, place, first.setting)))
    return ": ".join(filter(None, (first.counted.kind, series.what))) + (f" ({where})" if where else "")


def _independent(series: Series, origins: Mapping[str, str]) -> list[Figure]:
    """The reports, without those in which a syndicated copy repeats its origin's number on a later day."""
    firsts: dict[tuple[str, float], Figure] = {}
    for figure in sorted(series.figures, key=lambda figure: figure.date or datetime.date.max):
        if figure.stance == "report":
            firsts.setdefault((origins[figure.sentence.document_id], figure.number.value), figure)
    return list(firsts.values())


def _prominence(series: Series, current: set[Figure], origins: Mapping[str, str]) -> int:
    """How many independent articles open with a figure that has been replaced."""
    replaced = (figure for figure in series.figures if figure.stance == "report" and figure not in current)
    return len({origins[f.sentence.document_id] for f in replaced if f.opens})


def _is_outdated(figure: Figure, latest: Figure, beside_latest: bool) -> bool:
    """A former or forecast figure misleads nobody in a sentence that also gives the latest."""
    if agree(figure, latest):
        return False
    if figure.stance == "report":
        return True
    overtaken = bool(figure.date and latest.date and figure.date < latest.date)
    return not beside_latest and (figure.stance == "former" or overtaken or figure.number.value < latest.number.value)


def _rows(series: Series, measure: str, origins: Mapping[str, str]) -> Iterator[tuple[object, ...]]:
    reports = _independent(series, origins)
    latest = latest_of(reports) if reports else None
    current = {figure for figure in series.figures if latest and figure.stance == "report" and agree(figure, latest)}
    updated = {figure.sentence.id for figure in current}
    by_day: dict[datetime.date | None, dict[float, Figure]] = defaultdict(dict)
    for figure in reports:
        by_day[figure.date].setdefault(figure.number.value, figure)
    prominence = _prominence(series, current, origins)
    for figure in series.figures:
        number, sentence = figure.number, figure.sentence
        disputed = (figure.date is not None and figure.stance == "report") and any(
            origins[other.sentence.document_id] != origins[sentence.document_id] and differ(figure, other)
            for other in by_day[figure.date].values()
        )
        yield (
            sentence.id,
            sentence.tokens[number.first].start,
            sentence.tokens[number.last].end,
            measure,
            number.value,
            latest is not None and _is_outdated(figure, latest, sentence.id in updated),
            figure.counted.kind,
            sentence.span_text(number.opening, number.closing + 1),
            number.bound,
            figure.stance,
            figure.date,
            figure in current,
            disputed,
            prominence,
            number.currency or None,
        )
