"""RSS and Atom files: an article for each entry."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import feedparser

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import normalize
from themeflow.etl.readers.dates import stated_date
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, check_size
from themeflow.etl.readers.markup import fragment_paragraphs
from themeflow.etl.readers.plain import compose, read_layout
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_ROOT = re.compile(r"<(?:\w+:)?(rss|feed|RDF)[\s>]", re.IGNORECASE)
_TEASER_END = re.compile(r"The post .* appeared first on .*|(?:Read more|Continue reading)\b.{0,80}")


def read(content: Content) -> Iterator[Article]:
    check_size(len(content.data), MAX_MARKUP_BYTES)
    root = _ROOT.search(content.text)
    if root is None or not re.search(rf"</(?:\w+:)?{root[1]}\s*>", content.text[-2_000:], re.IGNORECASE):
        raise UnusableFileError("corrupt or incomplete feed")
    # A stream is never taken for an address to fetch, and without the prologue no entity is declared.
    stream = io.BytesIO(content.text[root.start() :].encode())
    entries = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False).entries
    for row, entry in enumerate(entries, start=1):
        bodies = [_paragraphs(detail) for detail in entry.get("content") or [entry.get("summary_detail")]]
        found = [text for text in max(bodies, key=lambda body: sum(map(len, body))) if not _TEASER_END.fullmatch(text)]
        link = entry.get("link", "")
        article = compose(
            found,
            Content(content.source, b""),  # the day on which a feed was saved is not the day of its entries
            title=" ".join(_paragraphs(entry.get("title_detail"))) or None,
            date=stated_date(entry.get("published") or dict(entry).get("updated") or ""),
            url=link if link.startswith(("http://", "https://")) else None,
            row=row,
        )
        yield replace(article, given_id=entry.get("id") or None)


def _paragraphs(detail: Any) -> list[str]:
    if not detail:
        return []
    value = detail.get("value", "")
    if "html" in detail.get("type", ""):
        return fragment_paragraphs(value if "<" in value else re.sub(r"\n\s*\n", "<p>", value))
    return read_layout(normalize(value))
