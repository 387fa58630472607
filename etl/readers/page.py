"""A saved web page. trafilatura says which of its paragraphs are the article."""

import re
import warnings
from dataclasses import replace
from datetime import datetime

from lxml.html import HtmlElement

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import ends_sentence
from themeflow.etl.readers.dates import is_date_line, read_stamp
from themeflow.etl.readers.live_blog import posts
from themeflow.etl.readers.markup import Block, blocks, drop_non_prose, fragment_paragraphs, parse_html
from themeflow.etl.readers.page_metadata import page_metadata
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

# Its downloader, which is never used, warns that it lacks a proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_ELSEWHERE = re.compile(r"(?i)(?:^| )(?:comments?(?:[-_]?(?:area|list|section|thread))?|\S*(?<!s)(?:ticker|marquee)\S*)(?: |$)")
_LABEL = re.compile(r"advertisement|sponsored(?: content)?|share(?: this \w+)?", re.IGNORECASE)
_TERMS = re.compile(
    r"(?i)cookie|consent|privacy|personal(?:ised|ized| data)|(?:our|its|\d) partners|legitimate interest|this (?:web)?site"
    r"|subscri|(?:sign|log)(?:ged|ed)?[ -]?(?:in|up)\b|(?:continue|keep) reading|free articles?|unlimited (?:digital )?access"
    r"|an account|cancel any|ad.?block|javascript|your (?:browser|device|choices|preferences)|are (?:a )?human|not a robot"
)
_TO_READER = re.compile(r"(?i)\b(?:your?|we|our|please)\b|^(?:subscribe|sign|log|register|already)\b|to (?:continue|read)")
_OWN_TIME = (
    "(time | *[not(self::a[not(@rel)])]/time | span/span/time)[not(@itemprop = 'dateModified')]"
    "[contains(@class, 'published') or not(contains(@class, 'updated') or contains(@class, 'modified'))]"
)
_HEAD_BLOCKS = 6


def read(content: Content) -> list[Article]:
    root = parse_html(content.text)
    known = page_metadata(root)
    _clean(root, known.headline)
    everything = blocks(root)
    top = next((i for i, block in enumerate(everything) if block.element is known.headline), None)
    found = _extracted(root, everything, top or 0)
    if not any(map(ends_sentence, found)) and isinstance(body := known.linked.get("articleBody"), str):
        found = fragment_paragraphs(body.replace("\n", "<br>"))
    articles = posts(root, known, found, content)
    if not articles:
        stamp, printed = _printed_date(everything, top, found)
        articles = [compose(_without_notices(found), content, known.title, known.stamp or stamp, known.url, printed=printed)]
    return [replace(article) for article in articles]


def _clean(root: HtmlElement, headline: HtmlElement | None) -> None:
    """Drop what is never prose. An <aside> that is left open holds the article, and stays."""
    holders = {up for one in [headline, *root.xpath("//main | //*[@itemprop='articleBody']")] if one is not None for up in one.iterancestors()}
    for element in holders:
        if element.tag in ("aside", "nav", "footer", "figure", "label") and element.xpath("count(.//p) > 1"):
            element.tag = "div"
            element.attrib.clear()
    drop_non_prose(root)
    for element in root.xpath("//body//*[@class or @id or self::marquee][not(self::span or self::a)]"):
        if element not in holders and _ELSEWHERE.search(f"{element.tag} {element.get('class')} {element.get('id')}"):
            element.drop_tree()


def _extracted(root: HtmlElement, everything: list[Block], top: int) -> list[str]:
    """The article's paragraphs, once each. What stands only above the headline is the site's own."""
    for precise in (True, False):
        markup = trafilatura.extract(root, fast=True, favor_precision=precise, include_comments=False, output_format="html")
        if any(map(ends_sentence, found := fragment_paragraphs(markup or ""))):
            break
    above = {block.text for block in everything[:top]} - {block.text for block in everything[top:]}
    found = [text for text in found if text not in above and not _LABEL.fullmatch(text)]
    return found


def _printed_date(everything: list[Block], top: int | None, found: list[str]) -> tuple[datetime | None, str]:
    """The first <time> and the date lines between the headline and the prose, or in the <article> just above it."""
    prose = [i for i, block in enumerate(everything) if block.text in found and ends_sentence(block.text)] or [0]
    start = max(prose[0] - _HEAD_BLOCKS, 0) if top is None else top
    near = enumerate(everything[: max(prose[:2][-1], start + _HEAD_BLOCKS)])
    head = [b for i, b in near if len(b.text) < 120 and (i >= start == top or (i >= start - 3 and b.element.xpath("ancestor::article")))]
    times = [time for text, element in head if not re.match("(?i)(last )?(upd|modif)", text) for time in element.xpath(_OWN_TIME)]
    stamp = next((read_stamp(time.get("datetime") or time.text_content()) for time in times), None)
    return stamp, " | ".join(block.text for block in head if is_date_line(block.text))


def _without_notices(found: list[str]) -> list[str]:
    """Leave out what asks the reader to consent or pay, and refuse a page that has little else."""
    own = [text for text in found if _TERMS.search(text) and not re.search(r'["“”]|\b(?:said|says|told)\b', text)]
    asking = [text for text in own if _TO_READER.search(text)]
    if asking and 2 * sum(map(len, own)) > sum(map(len, found)):
        raise UnusableFileError("a consent, sign-in or paywall page: save the article once it shows")
    return found
