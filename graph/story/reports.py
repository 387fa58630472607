"""The reports of one event, and which of them came after a statement."""

import datetime
from collections.abc import Iterator, Sequence

from themeflow.etl.language.word_lists import word_set
from themeflow.graph.story.tellings import Telling

# A statement is compared with so many of the most prominent reports.
_COMPARED = 12
_LONG_AGO = word_set("had previously once ago twice repeatedly")


class Reports:
    """Logic puts an event after its forecast, so articles of the same day, or without a date, count too."""

    def __init__(self, reports: Sequence[Telling]) -> None:
        self._best = sorted(reports, key=lambda report: report.prominence)[:_COMPARED]
        self._first = min((report.date for report in reports if report.date), default=datetime.date.max)
        self._articles = {report.sentence.document_id for report in reports}

    def after(self, told: Telling) -> Iterator[Telling]:
        """The best first. If the event was known before, only a report with a later day of its own is of a new one."""
        article = told.sentence.document_id
        known = article in self._articles or (told.date is not None and self._first < told.date)
        for report in self._best:
            if report.precedes(told) or report.sentence.document_id == article:
                continue
            if report.when and told.date:
                if report.when[0] > told.date or (report.when[1] >= told.date and not known):
                    yield report
            elif not known and _LONG_AGO.isdisjoint(word.lower for word in report.verb.children):
                yield report
