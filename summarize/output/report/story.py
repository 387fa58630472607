"""Everything that a report shows, read while the stores are open so that it outlives them."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Method, Pick, Request
from themeflow.summarize.output.citations import SummarySentence
from themeflow.summarize.output.report.articles import Library, Source
from themeflow.summarize.output.report.evidence import Evidence, read_evidence
from themeflow.summarize.output.report.themes import ThemeMap, read_theme_map
from themeflow.summarize.output.report.timeline import Measure, Timeline, read_measures, read_timeline

_NAMES_IN_TITLE = 3


@dataclass(frozen=True)
class Story:
    """`dates` are the first and last days of publication. `sources` may hold fewer than all the `articles`."""

    title: str
    request: Request
    articles: int
    dates: tuple[datetime.date, datetime.date] | None
    evidence: list[Evidence]
    theme_map: ThemeMap
    timeline: Timeline
    measures: list[Measure]
    sources: list[Source]


def read_story(
    collection: Collection,
    sentences: Sequence[SummarySentence],
    picks: Sequence[Pick],
    method: Method,
    request: Request,
) -> Story:
    library = Library(collection)
    days = [article.date for article in library.articles.values() if article.date]
    return Story(
        _title(collection),
        request,
        len(library.articles),
        (min(days), max(days)) if days else None,
        read_evidence(collection, library, sentences, picks, method),
        read_theme_map(collection, library, sentences),
        read_timeline(collection, library),
        read_measures(collection, library),
        library.sources(),  # last, once everything has been quoted
    )


def _title(collection: Collection) -> str:
    """The story's main names, no two with a word in common."""
    names: list[str] = []
    for name in collection.sql("report/names")["entity"]:
        if set(name.lower().split()).isdisjoint(" ".join(names).lower().split()):
            names.append(name)
    return " · ".join(names[:_NAMES_IN_TITLE]) or "Summary"
