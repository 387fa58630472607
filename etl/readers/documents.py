"""How each document format is recognized. Its module, and the library behind it, load when such a file is met."""

import re
from collections.abc import Callable
from importlib import import_module

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers.limits import refuse_nesting
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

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


def _named(content: Content, *extensions: str) -> bool:
    return content.name.lower().endswith(extensions)


def _is_remnant(content: Content, extension: str) -> bool:
    """Whether only the name is left of a binary format. An article in text under a wrong name is still read."""
    return _named(content, extension) and (len(content.data) < _SHORTEST_MISNAMED or b"\0" in content.data)


def _is_pdf(content: Content) -> bool:
    return bool(re.search(rb"(?:\A|[\r\n]|\xbf)\s*%PDF-\d", content.data[:1_024])) or _is_remnant(content, ".pdf")


def _is_word(content: Content) -> bool:
    return content.data.startswith(b"PK\x03\x04") or _is_remnant(content, ".docx")


def _is_page(content: Content) -> bool:
    head = content.text[:_HEAD]
    if _PAGE.match(head) or re.match(r"(?i)\s*<!DOCTYPE html", head):
        return True
    if _named(content, ".html", ".htm", ".xhtml") and re.search(r"<[A-Za-z]", head):
        return True
    return bool(_FRAGMENT.match(head)) and not _named(content, *_MARKDOWN_NAMES)


def _is_markdown(content: Content) -> bool:
    return _named(content, *_MARKDOWN_NAMES) or bool(_MARKDOWN.search(content.text[:_HEAD]))


def _refuse_xml(content: Content) -> list[Article]:
    raise UnusableFileError("XML that is neither a feed nor NIST's format is not supported")


def _reader(name: str, module: str, accepts: Callable[[Content], bool]) -> Reader:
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
WORD = _reader("DOCX", "word", _is_word)
FEED = _reader("feed", "feed", lambda content: bool(_FEED.match(content.text[:_HEAD])))
PAGE = _reader("HTML", "page", _is_page)
MARKDOWN = _reader("Markdown", "markdown", _is_markdown)
OTHER_XML = Reader("XML", lambda content: bool(_XML.match(content.text)), _refuse_xml)
