"""RSS and Atom files: an article for each entry."""

import io
import re
from dataclasses import replace
from typing import Any

import feedparser

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import normalize
from themeflow.etl.readers.dates import read_stamp
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, check_size
from themeflow.etl.readers.markup import fragment_paragraphs
from themeflow.etl.readers.plain import compose, read_layout
from themeflow.etl.readers.reader import Content
from themeflow.etl.readers.rows import PartlyRead
from themeflow.types import Article

_ROOT = re.compile(r"<(?:\w+:)?(rss|feed|RDF)[\s>]", re.IGNORECASE)
_TEASER_END = re.compile(r"The post .* appeared first on .*|(?:Read more|Continue reading)\b.{0,80}")
# feedparser takes these for the entry's own title or text. Under other names, it keeps them apart.
_EXTENSION = re.compile(r"(?<=[</])(media|itunes|googleplay|dc):(?=description|summary|(?<!dc:)title)")
_NESTED = re.compile(r"<(author|contributor|image)\b[^<>]*(?<!/)>.{0,2000}?</\1>", re.DOTALL)
_STAND_INS = ("other_dc_description", "other_itunes_summary", "other_googleplay_description", "other_media_description")


def read(content: Content) -> list[Article]:
    check_size(len(content.data), MAX_MARKUP_BYTES)
    root = _ROOT.search(content.text)
    if root is None or not re.search(rf"</(?:\w+:)?{root[1]}\s*>", content.text[-2_000:], re.IGNORECASE):
        raise UnusableFileError("corrupt or incomplete feed")
    # A stream is never taken for an address to fetch, and without the prologue no entity is declared.
    markup = _EXTENSION.sub(r"other_\1_", content.text[root.start() :])
    markup = _NESTED.sub(lambda part: re.sub(r"(</?)(?=title|description|link)", r"\1other_", part[0]), markup)
    feed = feedparser.parse(io.BytesIO(markup.encode()), sanitize_html=False, resolve_relative_uris=False)
    unnamed = Content(content.source, b"")  # the day in the name of a saved feed is not the day of its entries
    articles = [
        _article(dict(entry), row, unnamed, feed.feed.get("title")) for row, entry in enumerate(feed.entries, start=1)
    ]
    if not feed.bozo:
        return articles
    line = feed.bozo_exception.getLineNumber() + content.text.count("\n", 0, root.start()) - 1
    return PartlyRead(articles, f"broken XML at line {line}: entries may be missing or damaged")


def _article(entry: dict[str, Any], row: int, unnamed: Content, outlet: str | None) -> Article:
    bodies = [_paragraphs(detail) for detail in [*entry.get("content", []), entry.get("summary_detail")]]
    pictured = any("image" in f"{each.get('medium')}{each.get('type')}" for each in entry.get("media_content", []))
    # A podcast or video has only its summary, but a picture's caption is no article.
    others = (entry[name] for name in _STAND_INS[: -1 if pictured else None] if isinstance(entry.get(name), str))
    body = max(bodies, key=lambda body: sum(map(len, body))) or _paragraphs({"value": next(others, ""), "type": "html"})
    found = [text for text in body if not _TEASER_END.fullmatch(text)]
    title = " ".join(_paragraphs(entry.get("title_detail")))
    stamp = read_stamp(entry.get("published") or entry.get("updated") or "")
    article = compose(found, unnamed, title, stamp, entry.get("link"), row)
    outlet = entry.get("source", {}).get("title") or outlet  # an aggregator names each entry's source
    author = entry.get("author_detail", {}).get("name") or entry.get("author") or None
    return replace(article, given_id=entry.get("id") or None, outlet=outlet or None, author=author)


def _paragraphs(detail: Any) -> list[str]:
    value = detail.get("value", "") if detail else ""
    if value and "html" in detail.get("type", ""):
        return fragment_paragraphs(value if "<" in value else re.sub(r"\n\s*\n", "<p>", value))
    return read_layout(normalize(value))
