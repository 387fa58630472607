"""What a reader is, and what it is given."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import charset_normalizer

from themeflow.errors import UnusableFileError
from themeflow.types import USUAL_COLUMNS, Article, Columns

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True)
class Content:
    """The bytes of one input. `name` is its file name, or '' if it never was a file."""

    source: str
    data: bytes
    name: str = ""
    columns: Columns = USUAL_COLUMNS

    @cached_property
    def text(self) -> str:
        """The bytes as text, for the formats that are text."""
        # No text is refused for looking untidy: the threshold is out of reach.
        match = charset_normalizer.from_bytes(
            self.data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=100.0, preemptive_behaviour=False
        ).best()
        text = "" if match is None else str(match)
        if match is None or len(_CONTROL.findall(text)) > 2 + len(text) / 50 or text.startswith("%PDF-"):
            raise UnusableFileError("binary, or not text in UTF-8, UTF-16 or Windows-1252")
        return text


@dataclass(frozen=True)
class Reader:
    """One file format. `read` may raise UnusableFileError."""

    name: str
    accepts: Callable[[Content], bool]
    read: Callable[[Content], Iterable[Article]]
