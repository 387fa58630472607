"""What a web page says of itself, in JSON-LD, <meta> and microdata. Nothing is guessed from its other dates."""

import datetime
import html
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lxml.html import HtmlElement

from themeflow.etl.readers.dates import stated_date

_ARTICLE_TYPE = re.compile(r"Article|Posting|Report")
_PUBLISHED = re.compile(
    r"(?:(?:og:)?article[:.]|og:|dc(?:terms)?\.|parsely-|sailthru\.|citation_|original)?"
    r"(?:date|issued|date[._-]?(?:published|issued)|pub(?:lish(?:ed)?|lication)?[_-]?(?:date|time|at)|published)"
)
_OWN_TIME = (
    "//time[not(ancestor::aside or ancestor::nav or ancestor::a[not(@rel)] or ancestor::li)]"
    "[not(ancestor-or-self::*[contains(@class, 'comment') or contains(@id, 'comment') or contains(@class, 'related')]"
    "[not(.//h1)])][not(contains(@class, 'updated') and not(contains(@class, 'published')))]"
    "[ancestor::article or preceding::h1][not(ancestor::p[string-length() > 120])]"
    "[count(ancestor::footer) <= count(ancestor::article)]"
)


@dataclass(frozen=True)
class PageMetadata:
    title: str | None
    page_title: str | None
    date: datetime.date | None
    url: str | None
    body: str | None


def page_metadata(root: HtmlElement) -> PageMetadata:
    linked = _linked_data(root)
    meta = [
        (name.lower(), element.get("content") or element.get("datetime") or element.text_content())
        for element in root.xpath("//meta | //*[@itemprop='datePublished']")
        for key in ("property", "name", "itemprop")
        if (name := element.get(key))
    ]
    named = dict(reversed(meta))
    stamps = [
        linked.get("datePublished"),
        *(value for name, value in meta if _PUBLISHED.fullmatch(name) and name != "date"),
        named.get("date"),
        *(time.get("datetime") or time.text_content() for time in root.xpath(f"({_OWN_TIME})[1]")),
    ]
    canonical = root.xpath("//link[translate(@rel, 'CANOIL', 'canoil')='canonical']/@href")
    addresses = [*canonical, named.get("og:url"), linked.get("url"), linked.get("mainEntityOfPage")]
    return PageMetadata(
        title=_first([linked.get("headline"), named.get("og:title"), named.get("twitter:title")]),
        page_title=_first([root.findtext("head/title")]),
        date=next(filter(None, (stated_date(stamp) for stamp in stamps if isinstance(stamp, str))), None),
        url=next((str(url).strip() for url in addresses if re.match(r"\s*https?://", str(url))), None),
        body=html.unescape(body) if isinstance(body := linked.get("articleBody"), str) else None,
    )


def _first(values: Iterable[object]) -> str | None:
    texts = (" ".join(html.unescape(value).split()) for value in values if isinstance(value, str))
    return next(filter(None, texts), None)


def _linked_data(root: HtmlElement) -> dict[str, Any]:
    """The first article that the page's JSON-LD describes. Broken JSON-LD is common, and spoils nothing."""
    nodes: list[Any] = []
    for script in root.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            nodes.append(json.loads(script, strict=False))
    for node in nodes:
        if isinstance(node, list):
            nodes.extend(node)
        elif isinstance(node, dict):
            if _ARTICLE_TYPE.search(str(node.get("@type"))):
                return node
            nodes.extend((node.get("@graph"), node.get("mainEntity")))
    return next((node for node in nodes if isinstance(node, dict) and "datePublished" in node), {})
