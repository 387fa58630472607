"""One entry of a timeline."""

import datetime
from dataclasses import dataclass

from themeflow.summarize.output.citations import SummarySentence


@dataclass(frozen=True)
class TimelineEntry:
    """`date` is the day of the event. Unless it is `exact`, the articles say only that it had happened by then.

    `articles` counts those that tell the event, and `sentence` has the citation.
    """

    date: datetime.date
    exact: bool
    main: bool
    articles: int
    sentence: SummarySentence

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def source(self) -> str:
        return self.sentence.source
