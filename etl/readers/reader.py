"""What a reader is, and what it is given."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from themeflow.errors import UnusableFileError
from themeflow.types import USUAL_COLUMNS, Article, Columns

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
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
        # Statistical detectors sometimes prefer Windows-1252 for valid UTF-8. This one goes by marks and zero bytes.
        encoding = json.detect_encoding(self.data)
        for candidate in [encoding, "cp1252"] if encoding == "utf-8" else [encoding]:
            with suppress(UnicodeDecodeError):
                text = self.data.decode(candidate)
                if len(_CONTROL.findall(text, 0, _SAMPLE_CHARS)) <= 2 + min(len(text), _SAMPLE_CHARS) / 50:
                    return text
        raise UnusableFileError("binary, or not text in UTF-8, UTF-16 or Windows-1252")


@dataclass(frozen=True)
class Reader:
    """One file format. `read` may raise UnusableFileError."""

    name: str
    accepts: Callable[[Content], bool]
    read: Callable[[Content], Iterable[Article]]
