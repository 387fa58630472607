"""What a web page says of itself, in JSON-LD, <meta> and microdata. Nothing is guessed from its other dates."""

import datetime
import html
import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from lxml.html import HtmlElement

from themeflow.etl.readers.dates import read_stamp
from themeflow.etl.readers.markup import fragment_paragraphs

_PUBLISHED = re.compile(
    r"(?:(?:og:)?article[:.]|og:|dc(?:terms)?\.|parsely-|sailthru\.|citation_|original)?"
    r"(?:date|issued|date[._-]?(?:published|issued)|pub(?:lish(?:ed)?|lication)?[_-]?(?:date|time|at)|published)"
)
_HEADINGS = "(//h1 | //h2 | //h3 | //div[contains(@class, 'headline')][not(*)])[not(.//a[@href='/'])]"
_SEPARATOR = re.compile(r"( (?:[|·•»/–—-]|::|--) |: )")


class PageMetadata(NamedTuple):
    title: str | None
    headline: HtmlElement | None
    stamp: datetime.datetime | None
    url: str | None
    outlet: str | None
    author: str | None
    linked: dict[str, Any]


def page_metadata(root: HtmlElement) -> PageMetadata:
    linked = _linked_data(root)
    meta = {
        name.lower(): element.get("content") or element.get("datetime") or element.text_content()
        for element in reversed(root.xpath("//meta | //*[@itemprop='datePublished']"))
        for name in filter(None, map(element.get, ("property", "name", "itemprop")))
    }
    published = [
        meta[name] for name in sorted(meta, key=lambda name: "publi" not in name) if _PUBLISHED.fullmatch(name)
    ]
    stamps = list(filter(None, (read_stamp(plain(value)) for value in [linked.get("datePublished"), *published])))
    canonical = root.xpath("//link[translate(@rel, 'CANOIL', 'canoil')='canonical']/@href")
    addresses = map(plain, [*canonical, meta.get("og:url"), linked.get("url"), linked.get("mainEntityOfPage")])
    url = next((address for address in addresses if re.match("https?://", address)), None)
    outlet = plain(meta.get("og:site_name")) or plain(linked.get("publisher"))
    stated = plain(linked.get("headline")) or plain(meta.get("og:title")) or plain(meta.get("twitter:title"))
    host = (url or "//").split("/")[2].removeprefix("www.")
    site = set(map(letters, [outlet, *_SEPARATOR.split(outlet), host, *host.split(".")]))
    authors = map(plain, (linked.get("author"), meta.get("author"), meta.get("article:author")))
    author = next((re.sub("(?i)^by ", "", name) for name in authors if name and "://" not in name), None)
    # Of two stamps for one moment, the one with a zone of its own has the local day.
    stamp = next((one for one in stamps if one.utcoffset() and one == stamps[0]), stamps[0] if stamps else None)
    return PageMetadata(*_title(root, stated, site), stamp, url, outlet or None, author, linked)


def plain(value: object) -> str:
    """A value of metadata as one line. People and publishers give their names."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(plain, value)))
    value = value.get("name") if isinstance(value, dict) else value
    text = str(value) if isinstance(value, str | datetime.date) else ""
    return " ".join(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text).split())


def stated_body(node: object) -> list[str]:
    body = node.get("articleBody") if isinstance(node, dict) else None
    return fragment_paragraphs(body.replace("\n", "<br>")) if isinstance(body, str) else []


def letters(text: str) -> str:
    return re.sub(r"\bthe\b|\W", "", text.casefold())


def _title(root: HtmlElement, stated: str, site: set[str]) -> tuple[str | None, HtmlElement | None]:
    """The title without the site's name, and the heading that shows it."""
    parts = _SEPARATOR.split(stated or plain(root.findtext("head/title")))
    while len(parts) > 2 and (letters(parts[-1]) in site or letters(parts[0]) in site):
        parts = parts[:-2] if letters(parts[-1]) in site else parts[2:]
    title = "" if letters(parts[0]) in site and len(parts) == 1 else "".join(parts)
    headings = {one: plain(one.text_content()) for one in root.xpath(_HEADINGS)}
    own = root.xpath("//article//h1 | //main//h1")
    ways = {letters("".join(cut)) for i in range(0, len(parts), 2) for cut in (parts[: i + 1], parts[i:])} - site
    for one, text in sorted(headings.items(), key=lambda pair: (pair[0] not in own, -len(pair[1]), pair[0].tag)):
        opens = title.startswith(text) and " " in text
        if letters(text) in ways and (one in own or opens or 2 * len(text) > len(title)):
            return text, one
    heading = next((one for one in [*own, *root.iter("h1")] if letters(headings.get(one, "")) not in site), None)
    if heading is not None and not (stated and title) and (heading in own or headings[heading] not in title):
        return headings[heading], heading
    return max(title.split(" | "), key=len) or None, heading


def _linked_data(root: HtmlElement) -> dict[str, Any]:
    """The live blog or first article that the page's JSON-LD describes. Broken JSON-LD spoils nothing."""
    nodes: list[Any] = []
    for script in root.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            nodes.append(json.loads(script, strict=False))
    for node in nodes:
        inner = [node.get("@graph"), node.get("mainEntity")] if isinstance(node, dict) else node
        nodes.extend(inner if isinstance(inner, list) else ())
    kinds = ("LiveBlog", "Article|Posting|Report", "Page")
    found = (n for kind in kinds for n in nodes if isinstance(n, dict) and re.search(kind, str(n.get("@type"))))
    return next(found, {})
