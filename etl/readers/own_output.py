"""Briefs and reports that themeflow wrote. Read as articles, they would be a second source for what they quote.

This knows a brief by its look, so also one that was redirected, copied or written by a release that kept no record.
What has no look of its own, such as the plain format, only the record of `themeflow.written` can know.
"""

import re

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.reader import Content, Reader
from themeflow.types import Article

_HEAD = 1_000
_JSON = re.compile(r'\{\n  "collection": ".*",\n  "method": ".*",\n  "sentences": \[')
_MANY = re.compile(
    r'\[\n  \{\n    "collection": ".*",\n    "(?:headline|method)": '
    r'|\[\n  \{\n    "date": ".*",\n    "exact": |- \*\*(?:By )?\d+ \w+ \d+:\*\* .* \\\[\d.*\\\]\n'  # a timeline
    r"|(?:Digest:|\*\*Digest:\*\*) [\d,]+ (?:new stor|update).*\n\n(?:-{100}\n\n1\. |## )"
)
# The report's head: a policy that allows nothing but its own style, by hash, and then no look-up of any name.
_PAGE = re.compile(
    r'<meta http-equiv="Content-Security-Policy" content="default-src [^"]*sha256-[^"]*">\n'
    r'<meta http-equiv="x-dns-prefetch-control" content="off">\n'
)
_SOURCES = re.compile(r"\n\n(?:Sources\n\[1\]|\*\*Sources\*\*\n\n1\.) ")
_HEADING = re.compile(r"\A## .*\n\n")  # of `summarize --all`
_CITED = re.compile(r" \\?\[\d+(?:, \d+)*(?:; also [\d, ]+(?:and \d+ more)?)?\\?\]\Z")


def _is_brief(text: str) -> bool:
    """An article may have footnotes too, but it has a title or a paragraph that does not end in one."""
    text = _HEADING.sub("", text, count=1)
    sources = _SOURCES.search(text)
    return sources is not None and all(map(_CITED.search, text[: sources.start()].split("\n\n")))


def _accepts(content: Content) -> bool:
    text = content.text
    return bool(_JSON.match(text) or _MANY.match(text) or _PAGE.search(text, 0, _HEAD)) or _is_brief(text)


def _refuse(content: Content) -> list[Article]:
    raise UnusableFileError("written by themeflow, so not an article")


READER = Reader("themeflow's output", _accepts, _refuse)
