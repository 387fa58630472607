"""The sentences of a summary, each with its place in its article."""

import datetime
from dataclasses import dataclass

from themeflow.etl.language.edits import Edit


@dataclass(frozen=True)
class Support:
    """A sentence of another article that states the same fact: `documents.text[start:end]`."""

    source: str
    row: int | None
    start: int
    end: int
    date: datetime.date | None
    title: str | None
    url: str | None
    document_id: str
    sentence_id: str


@dataclass(frozen=True)
class SummarySentence:
    """`original` is `documents.text[start:end]`; `text`, which the summary shows, is that with `edits` applied."""

    text: str
    original: str
    source: str
    row: int | None
    start: int
    end: int
    date: datetime.date | None
    title: str | None
    url: str | None
    document_id: str
    sentence_id: str
    edits: tuple[Edit, ...] = ()
    paragraph: int = 0
    support: tuple[Support, ...] = ()
