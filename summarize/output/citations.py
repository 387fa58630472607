"""The sentences of a summary, each with its place in its article."""

import datetime
from dataclasses import dataclass

from themeflow.etl.language.edits import Edit


@dataclass(frozen=True)
class Support:
    """`documents.text[start:end]`: another article's sentence that states the same fact, or words that an edit took."""

    source: str
    row: int | None
    start: int
    end: int
    date: datetime.date | None
    title: str | None
    url: str | None
    document_id: str
    sentence_id: str
    outlet: str | None = None


@dataclass(frozen=True)
class CitedEdit(Edit):
    """An edit with the `origins` of the words that it brings in. `source` is the file of the first."""

    source: str | None = None
    origins: tuple[Support, ...] = ()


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
    edits: tuple[CitedEdit, ...] = ()
    paragraph: int = 0
    support: tuple[Support, ...] = ()
    outlet: str | None = None
    collection: str | None = None

    @property
    def origins(self) -> list[Support]:
        """The pieces of other sentences that it shows."""
        return [origin for edit in self.edits for origin in edit.origins]
