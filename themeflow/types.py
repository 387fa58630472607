"""The values that cross package boundaries."""

import datetime
import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from themeflow.errors import UsageError


def storable(name: str) -> str:
    """A name that is not valid Unicode, as old file systems have them, with its stray bytes spelt out."""
    return name.encode(errors="backslashreplace").decode()


def fingerprint(*parts: object) -> str:
    """A short name for some content: the same on every machine and in every run."""
    content = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def document_id(text: str, date: datetime.date | None) -> str:
    """A hash of all that the analysis of an article depends on."""
    return fingerprint(text, date)


def version_id(document_id: str, title: str | None, dateline: str | None, url: str | None) -> str:
    """A hash of all that an edit of an article can change."""
    return fingerprint(document_id, title, dateline, url)


@dataclass(frozen=True)
class Article:
    """One article as a reader found it. `text` is clean prose, with a blank line between paragraphs."""

    text: str
    source: str
    row: int | None = None
    title: str | None = None
    date: datetime.date | None = None
    dateline: str | None = None
    url: str | None = None
    collection: str | None = None  # the one that its row names, in a table with such a column
    given_id: str | None = None  # what its export or feed calls it
    open_ended: bool = False  # it is the last of its file, and nothing shows that the file was written to its end
    outlet: str | None = None  # the paper, site or agency that published it
    author: str | None = None
    fields: Mapping[str, str] | None = field(default=None, hash=False)  # the other columns of its row, by name

    @cached_property
    def document_id(self) -> str:
        return document_id(self.text, self.date)

    @cached_property
    def as_read(self) -> str:
        return version_id(self.document_id, self.title, self.dateline, self.url)

    @cached_property
    def details_as_read(self) -> str | None:
        """A hash of what describes the article, and can change without making it a new version."""
        details = (self.outlet, self.author, *(self.fields or {}).items())
        return fingerprint(*details) if any(details) else None


@dataclass(frozen=True)
class Columns:
    """The columns that a user has named in tables, and how 04/03/2024 is to be read. The rest are found by name."""

    text: str | None = None
    title: str | None = None
    date: str | None = None
    url: str | None = None
    collection: str | None = None
    date_order: str | None = None

    def __post_init__(self) -> None:
        if self.date_order not in (None, "dmy", "mdy", "ymd"):
            raise UsageError(f"The date order is dmy, mdy or ymd, not {self.date_order!r}.")


USUAL_COLUMNS = Columns()


@dataclass(frozen=True)
class Budget:
    """A hard ceiling on the length of a summary."""

    limit: int = 100
    unit: Literal["words", "bytes", "sentences"] = "words"

    def __post_init__(self) -> None:
        if self.limit < 1:
            raise UsageError(f"A budget of {self} is too small: it must be at least 1.")

    @classmethod
    def of(cls, words: int | None = None, bytes: int | None = None, sentences: int | None = None) -> "Budget":
        """The budget that one of three options names, or the default when none does."""
        if sum(limit is not None for limit in (words, bytes, sentences)) > 1:
            raise UsageError("Give only one budget: words, bytes or sentences.")
        if bytes is not None:
            return cls(bytes, "bytes")
        if sentences is not None:
            return cls(sentences, "sentences")
        return cls() if words is None else cls(words)

    @property
    def words(self) -> int:
        """About how many words of news it holds."""
        return round(self.limit * {"words": 1, "bytes": 1 / 6.3, "sentences": 25}[self.unit])

    def cost(self, sentence: str) -> int:
        """What one sentence uses up. Words are split at white space; bytes are UTF-8, with the line end."""
        if self.unit == "words":
            return len(sentence.split())
        return len(sentence.encode()) + 1 if self.unit == "bytes" else 1

    def fits(self, sentences: Iterable[str]) -> bool:
        return sum(map(self.cost, sentences)) <= self.limit

    def __str__(self) -> str:
        return f"{self.limit} {self.unit.removesuffix('s') if self.limit == 1 else self.unit}"
