"""A saved web page. trafilatura says which of its paragraphs are the article."""

import re
import warnings
from dataclasses import replace
from datetime import datetime

from lxml.html import HtmlElement

from themeflow.etl.parse.clean import ends_sentence, normalize
from themeflow.etl.parse.walls import without_appeals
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

_ELSEWHERE = re.compile(r"(?i) comments?([-_]?(area|list|section|thread))? |(?<!s)ticker|marquee|trending|cookie.?ba")
_TEASERS = "//body//*[count(*[count(.//p) = 1][*[self::h2 or self::h3 or self::h4]/a[starts-with(@href, '/')]]) > 1]/*[.//a][count(.//p) = 1][not(self::p)]"
_MORE = re.compile(r"(?i)(more|other|related|latest|top|most read) (stories|news|headlines|articles)|most (read|popular)")
_LABEL = re.compile(r"(?i)advertisement|sponsored( content)?|share( this \w+)?")
_UPDATE = re.compile(r"(?i)(?!.*publi).*(updated|modified)")


def read(content: Content) -> list[Article]:
    root = parse_html(content.text)
    known = page_metadata(root)
    _clean(root, known.headline, content.text.lower())
    everything = blocks(root)
    top = next((i for i, block in enumerate(everything) if block.element is known.headline), None)
    chosen = _extracted(root, everything[top:])
    articles = posts(root, everything, known, chosen, content.source)
    if not articles:
        found = _own(chosen, known.headline)
        if not any(map(ends_sentence, found)) and isinstance(body := known.linked.get("articleBody"), str):
            found = fragment_paragraphs(body.replace("\n", "<br>"))
        stamp, printed = _printed_date(everything, top, chosen)
        articles = [compose(without_appeals(found), content, known.title, known.stamp or stamp, known.url, None, printed)]
    return [replace(one, url=one.url or known.url) for one in articles]


def _clean(root: HtmlElement, headline: HtmlElement | None, markup: str) -> None:
    """Drop what is never prose, unless it holds the article, as an <aside> does that is left open."""
    holders = set() if headline is None else set(headline.iterancestors())
    for tag in ("aside", "nav", "footer", "figure"):
        ranked = sorted(root.xpath(f"//{tag}[count(.//p) > 1]"), key=lambda one: -len(one.findall(".//p")))
        for element in holders.intersection(ranked).union(ranked[: markup.count(f"<{tag}") > markup.count(f"</{tag}")]):
            element.tag = "div"
            element.attrib.clear()
    for footer in root.xpath("//footer[.//time][string-length(normalize-space()) < 120]"):
        footer.tag = "address"
    drop_non_prose(root)
    named = root.xpath("//body//*[@class or @id or self::marquee][not(self::span or self::a)]")
    for element in {*root.xpath(_TEASERS), *(e for e in named if _ELSEWHERE.search(f"{e.tag} {e.get('class')} {e.get('id')} "))} - holders:
        element.drop_tree()


def _extracted(root: HtmlElement, candidates: list[Block]) -> list[Block]:
    """The blocks that the library picks. It is asked again, for more, if its first answer is hardly an article."""
    for precise in (True, False):
        text = trafilatura.extract(root, fast=True, favor_precision=precise, include_comments=False)
        letters = re.sub(r"\W", "", normalize(text or ""))
        chosen = [b for b in candidates if re.sub(r"\W", "", b.text)[:100] in letters and not _LABEL.fullmatch(b.text)]
        if sum(ends_sentence(block.text) for block in chosen) > 1:
            break
    return chosen


def _own(chosen: list[Block], headline: HtmlElement | None) -> list[str]:
    """The paragraphs of the headline's <article>, once each, up to a list of other stories."""
    inside = set() if headline is None else set(headline.xpath("ancestor::article[1]//*"))
    if sum(ends_sentence(text) for text, element in chosen if element in inside) > 1:
        chosen = [block for block in chosen if block.element in inside or block.element.tag == "article"]
    found: list[str] = []
    told = ""
    for text, element in chosen:
        if _MORE.fullmatch(text) and element.tag in ("h2", "h3") and len(found) > 3:
            break
        if len(text) < 40 or text not in told:
            found.append(text)
            told += f" {text}"
    return found


def _printed_date(everything: list[Block], top: int | None, chosen: list[Block]) -> tuple[datetime | None, str]:
    """The first <time> and the date lines under the headline, or at the head or foot of its <article>."""
    start = next((everything.index(block) for block in chosen), 0) if top is None else top
    own = set(everything[start].element.xpath("ancestor::article[1]//*")) if everything else set()
    near = [b for b in everything[max(start - 3, 0) : start] if b.element in own] + everything[start : start + 6]
    head = [block for block in near if len(block.text) < 120]
    holders = [element for _, element in head] + [one for one in own if one.tag == "address"]
    stamps = (
        read_stamp(time.get("datetime") or time.text_content())
        for holder in holders
        for time in holder.xpath("(. | span | span/span | a[@rel])/time[not(ancestor::li[a])]")
        if not _UPDATE.match(f"{time.xpath('string(preceding-sibling::node()[normalize-space()][1][not(self::time)])')} {time.values()} {time.text}")
    )
    return next(stamps, None), " | ".join(block.text for block in head if is_date_line(block.text))
