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
_PROLOGUE = r"\s*+(?:(?:<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)\s*+)*+"
_FEED = re.compile(rf"{_PROLOGUE}<(?:\w+:)?(?:rss|feed|RDF)[\s>]", re.IGNORECASE | re.DOTALL)
_PAGE = re.compile(rf"{_PROLOGUE}<(?:html|head|body|meta|title|link|script|style)[\s>]", re.IGNORECASE | re.DOTALL)
_FRAGMENT = re.compile(rf"{_PROLOGUE}<(?:article|main|section|header|div|table|p|h\d)[\s>]", re.IGNORECASE | re.DOTALL)
_XML = re.compile(r"\s*<(?:\?xml|svg)\s")
_MARKDOWN = re.compile(r"(?m)\A\s*(?:---|\+\+\+)\s*[\r\n]\w+ ?[:=]|\]\(https?://|\*\*\w[^*\n]{0,80}\*\*|^##+ \w")
_MARKDOWN_NAMES = (".md", ".markdown", ".mdown", ".mkd", ".mdx")


def _is_binary(content: Content, extension: str, mark: bytes) -> bool:
    """By its mark, or by its name if nothing else is left of it. Text under a wrong name is still read."""
    remnant = content.is_named(extension) and (len(content.data) < 200 or b"\0" in content.data)
    return remnant or bool(re.match(mark, content.data, re.DOTALL))


def _is_page(content: Content) -> bool:
    head = content.text[:_HEAD]
    named = content.is_named(".html", ".htm", ".xhtml") and re.search(r"<[A-Za-z]", head)
    fragment = _FRAGMENT.match(head) and not content.is_named(*_MARKDOWN_NAMES)
    return bool(named or fragment or _PAGE.match(head) or re.match(r"(?i)\s*<!DOCTYPE html", head))


def _reader(name: str, module: str | None, accepts: Callable[[Content], object]) -> Reader:
    """Without a module the format is refused, and `name` says why."""

    def read(content: Content) -> list[Article]:
        if module is None:
            raise UnusableFileError(name)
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


PDF = _reader("PDF", "pdf", lambda c: _is_binary(c, ".pdf", rb"(?:.{0,1015}?[\r\n\xbf])??\s{0,1015}+%PDF-\d"))
WORKBOOK = _reader("XLSX", "workbook", lambda c: _is_binary(c, ".xlsx", _ZIP + rb"(?!.*word/document).*xl/workbook\."))
OFFICE_DOWNLOAD = _reader("download", "exports", lambda c: c.data.startswith((_ZIP, _RTF)) and exports.accepts(c))
RTF = _reader("RTF is not supported: save it as DOCX or text", None, lambda c: c.data.startswith(_RTF))
WORD = _reader("DOCX", "word", lambda c: _is_binary(c, ".docx", _ZIP))
PARQUET = _reader("Parquet", "frames", lambda c: _is_binary(c, ".parquet", b"PAR[1E]\x15"))
DOWNLOAD = _reader("download", "exports", exports.accepts)
FEED = _reader("feed", "feed", lambda c: _FEED.match(c.text[:_HEAD]))
PAGE = _reader("HTML", "page", _is_page)
MARKDOWN = _reader("Markdown", "markdown", lambda c: c.is_named(*_MARKDOWN_NAMES) or _MARKDOWN.search(c.text[:_HEAD]))
OTHER_XML = _reader("XML that is neither a feed nor NIST's format is not supported", None, lambda c: _XML.match(c.text))
