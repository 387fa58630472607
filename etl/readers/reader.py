"""What a reader is, and what it is given."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from themeflow.errors import UnusableFileError
from themeflow.types import USUAL_COLUMNS, Article, Columns

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f]")
_SAMPLE_CHARS = 100_000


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
        from bs4 import UnicodeDammit

        # Latin-1 takes any bytes, so that what is no text shows up as control characters, and nothing is guessed.
        encodings = [json.detect_encoding(self.data), "cp1252", "latin-1"]
        text = UnicodeDammit(self.data, user_encodings=encodings).unicode_markup
        if text is None or len(_CONTROL.findall(text, 0, _SAMPLE_CHARS)) > 2 + min(len(text), _SAMPLE_CHARS) / 50:
            raise UnusableFileError("binary, or not text in UTF-8, UTF-16 or Windows-1252")
        return text


@dataclass(frozen=True)
class Reader:
    """One file format. `read` may raise UnusableFileError."""

    name: str
    accepts: Callable[[Content], bool]
    read: Callable[[Content], Iterable[Article]]
