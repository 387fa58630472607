"""One story of a digest."""

import datetime
from dataclasses import dataclass

from themeflow.summarize.output.citations import SummarySentence


@dataclass(frozen=True)
class DigestStory:
    """`new` says that the reader has not met it. `independent` counts its articles less their syndicated copies.

    The first `corrections` of the `sentences` put right something that the reader has met.
    """

    collection: str
    headline: str
    new: bool
    articles: int
    new_articles: int
    sentences: tuple[SummarySentence, ...]
    corrections: int
    independent: int
    first_date: datetime.date | None
    last_date: datetime.date | None
