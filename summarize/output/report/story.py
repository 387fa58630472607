"""Everything that a report shows, read while the stores are open so that it outlives them."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.summarize.collection import Collection
from themeflow.summarize.events import why_no_events
from themeflow.summarize.method import Method, Pick, Request
from themeflow.summarize.output.citations import SummarySentence
from themeflow.summarize.output.report.articles import Library, Source
from themeflow.summarize.output.report.changes import Change, Entry, read_changes, read_entries
from themeflow.summarize.output.report.evidence import Evidence, read_evidence
from themeflow.summarize.output.report.figures import Measure, read_measures
from themeflow.summarize.output.report.themes import ThemeMap, read_theme_map


@dataclass(frozen=True)
class Story:
    """`dates` are the first and last days of publication. `sources` may hold fewer than all the `articles`."""

    title: str
    request: Request
    notices: list[str]
    articles: int
    dates: tuple[datetime.date, datetime.date] | None
    evidence: list[Evidence]
    theme_map: ThemeMap
    timeline: list[Entry]
    no_timeline: str
    developments: list[Change]
    disputes: list[Change]
    measures: list[Measure]
    sources: list[Source]


def read_story(
    collection: Collection,
    title: str,
    sentences: Sequence[SummarySentence],
    picks: Sequence[Pick],
    method: Method,
    request: Request,
    notices: Sequence[str],
) -> Story:
    library = Library(collection)
    days = [article.date for article in library.articles.values() if article.date]
    return Story(
        title,
        request,
        list(dict.fromkeys(notices)),
        len(library.articles),
        (min(days), max(days)) if days else None,
        read_evidence(collection, library, sentences, picks, method),
        read_theme_map(collection, library, sentences),
        read_entries(collection, library),
        why_no_events(collection),
        read_changes(collection, library, disputed=False),
        read_changes(collection, library, disputed=True),
        read_measures(collection, library),
        library.sources(),  # last, once everything has been quoted
    )
