"""How each document format is recognized. Its module, and the library behind it, load when such a file is met."""

import re
from collections.abc import Callable
from importlib import import_module

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers import exports
from themeflow.etl.readers.limits import refuse_nesting
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

_ZIP, _RTF = b"PK\x03\x04", b"{\\rtf"
_HEAD = 20_000
_SHORTEST_MISNAMED = 200
_PROLOGUE = r"\s*+(?:(?:<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)\s*+)*+"
_FEED = re.compile(rf"{_PROLOGUE}<(?:\w+:)?(?:rss|feed|RDF)[\s>]", re.IGNORECASE | re.DOTALL)
_PAGE = re.compile(rf"{_PROLOGUE}<(?:html|head|body|meta|title|link|script|style)[\s>]", re.IGNORECASE | re.DOTALL)
_FRAGMENT = re.compile(rf"{_PROLOGUE}<(?:article|main|section|header|div|table|p|h\d)[\s>]", re.IGNORECASE | re.DOTALL)
_XML = re.compile(r"\s*<(?:\?xml|svg)\s")
_MARKDOWN = re.compile(
    r"\A\s*(?:---|\+\+\+)\s*[\r\n]\w+ ?[:=]|\]\(https?://|\*\*\w[^*\n]{0,80}\*\*|^##+ \w", re.MULTILINE
)
_MARKDOWN_NAMES = (".md", ".markdown", ".mdown", ".mkd", ".mdx")


def _is_remnant(content: Content, extension: str) -> bool:
    """Whether only the name is left of a binary format. An article in text under a wrong name is still read."""
    return content.is_named(extension) and (len(content.data) < _SHORTEST_MISNAMED or b"\0" in content.data)


def _is_pdf(content: Content) -> bool:
    return bool(re.search(rb"(?:\A|[\r\n]|\xbf)\s*%PDF-\d", content.data[:1_024])) or _is_remnant(content, ".pdf")


def _is_page(content: Content) -> bool:
    head = content.text[:_HEAD]
    if _PAGE.match(head) or re.match(r"(?i)\s*<!DOCTYPE html", head):
        return True
    if content.is_named(".html", ".htm", ".xhtml") and re.search(r"<[A-Za-z]", head):
        return True
    return bool(_FRAGMENT.match(head)) and not content.is_named(*_MARKDOWN_NAMES)


def _refusal(reason: str, accepts: Callable[[Content], object]) -> Reader:
    def read(content: Content) -> list[Article]:
        raise UnusableFileError(reason)

    return Reader(reason, accepts, read)


def _reader(name: str, module: str, accepts: Callable[[Content], object]) -> Reader:
    def read(content: Content) -> list[Article]:
        loaded = import_module(f"themeflow.etl.readers.{module}")
        try:
            found = loaded.read(content)
            return found if isinstance(found, list) else list(found)  # a list may carry a report of what was not read
        except ThemeflowError:
            raise
        except RecursionError:
            refuse_nesting()
        except Exception as error:  # a parser that meets damaged input may raise anything
            raise UnusableFileError(f"corrupt {name} ({type(error).__name__})") from error

    return Reader(name, accepts, read)


PDF = _reader("PDF", "pdf", _is_pdf)
WORKBOOK = _reader(
    "XLSX", "workbook", lambda c: (c.data.startswith(_ZIP) and b"xl/workbook." in c.data) or _is_remnant(c, ".xlsx")
)
OFFICE_DOWNLOAD = _reader("download", "exports", lambda c: c.data.startswith((_ZIP, _RTF)) and exports.accepts(c))
RTF = _refusal("RTF is not supported: save it as DOCX or text", lambda c: c.data.startswith(_RTF))
WORD = _reader("DOCX", "word", lambda c: c.data.startswith(_ZIP) or _is_remnant(c, ".docx"))
PARQUET = _reader(
    "Parquet", "frames", lambda c: c.is_named(".parquet") or c.data.startswith((b"PAR1\x15", b"PARE\x15"))
)
DOWNLOAD = _reader("download", "exports", exports.accepts)
FEED = _reader("feed", "feed", lambda c: _FEED.match(c.text[:_HEAD]))
PAGE = _reader("HTML", "page", _is_page)
MARKDOWN = _reader("Markdown", "markdown", lambda c: c.is_named(*_MARKDOWN_NAMES) or _MARKDOWN.search(c.text[:_HEAD]))
OTHER_XML = _refusal("XML that is neither a feed nor NIST's format is not supported", lambda c: _XML.match(c.text))
