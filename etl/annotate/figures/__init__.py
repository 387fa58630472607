"""The `figures` stage: the tolls, sums and counts of a collection, and which of them are out of date.

Figures of one kind are separate measures when they count different people, or their clauses name different places, days
or causes. A rounding, a former figure, a forecast, a passed lower bound and a syndicated copy revise nothing. The rules
know no geography, so a town's toll and its region's can be taken for one measure.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from themeflow.etl.annotate.figures.reading import Figure, read_figures
from themeflow.etl.annotate.figures.revisions import agree, differ, latest_of
from themeflow.etl.annotate.figures.series import OPENING_SENTENCES, Series, find_series
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import collection_frame


def figures(inputs: Inputs) -> Frames:
    times = defaultdict(list)
    resolved = inputs["times"].drop_nulls("last_day").sort("sentence_id", "start_token")
    for sentence_id, start, unit, day in resolved.select("sentence_id", "start_token", "unit", "last_day").rows():
        times[sentence_id].append((start, unit, day))
    origins = dict(inputs["origins"].filter("on_topic").select("document_id", "origin_id").iter_rows())
    documents = [document for document in inputs.documents if document.id in origins]
    articles = [list(read_figures(document, times, documents[0].date)) for document in documents]
    rows: list[tuple[object, ...]] = []
    names = Counter[str]()
    for series in find_series(articles):
        name = _name(series)
        names[name] += 1
        rows.extend(_rows(series, name if names[name] == 1 else f"{name} #{names[name]}", origins))
    return {"figures": collection_frame("figures", rows).sort("sentence_id", "start_char")}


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
    return len({origins[f.sentence.document_id] for f in replaced if f.sentence.position < OPENING_SENTENCES})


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
            sentence.span_text(number.opening, number.last + 1),
            number.bound,
            figure.stance,
            figure.date,
            figure in current,
            disputed,
            prominence,
        )
