"""What a reader is, and what it is given."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from themeflow.errors import UnusableFileError
from themeflow.types import USUAL_COLUMNS, Article, Columns

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f]")
_WESTERN = re.compile(r"utf|(?:iso.?8859.?1|latin.?1|(?:us-)?ascii|windows-1252)$")  # browsers read all these alike
# What Windows-1252 makes of UTF-8's accents, quotation marks and emoji, and of the old Mac's apostrophe and é.
_GARBLED = re.compile("[ÂÃ][\xa0-\xbf‰€œŸ–]|[ÄÅ][\xa1-\xbf‡™›‚„Ÿ]|â[€‚„]|ðŸ|[ÐÑ].[ÐÑ]|[a-z][ÕŽ]")
_SAMPLE = 100_000


@dataclass(frozen=True)
class Content:
    """The bytes of one input. `name` is its file name, or '' if it never was a file."""

    source: str
    data: bytes
    name: str = ""
    columns: Columns = USUAL_COLUMNS

    def is_named(self, *extensions: str) -> bool:
        return self.name.lower().endswith(extensions)

    @cached_property
    def text(self) -> str:
        text, used = self.decoded()
        if used == "latin-1" or (used == "cp1252" and _GARBLED.search(text)):
            raise UnusableFileError("its encoding is mixed, or neither UTF-8 nor Windows-1252: save it as UTF-8")
        return text

    def decoded(self) -> tuple[str, str]:
        """The text and its encoding: Unicode if the bytes are that, else their declared charset, or Windows-1252."""
        from bs4.dammit import EncodingDetector, UnicodeDammit

        declared = EncodingDetector.find_declared_encoding(self.data[:_SAMPLE], True, search_entire_document=True)
        legacy = declared if declared and not _WESTERN.match(declared) else "cp1252"
        encodings = [json.detect_encoding(self.data), legacy]
        decoded = UnicodeDammit(self.data, user_encodings=[*encodings, "latin-1"])  # which keeps it from guessing
        text, used = decoded.unicode_markup or "", decoded.original_encoding or ""
        if len(_CONTROL.findall(text, 0, _SAMPLE)) > 2 + min(len(text), _SAMPLE) / 50:
            raise UnusableFileError("binary, or not text in UTF-8, UTF-16 or Windows-1252")
        return text, used


@dataclass(frozen=True)
class Reader:
    """One file format. `read` may raise UnusableFileError."""

    name: str
    accepts: Callable[[Content], object]
    read: Callable[[Content], list[Article]]
