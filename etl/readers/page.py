"""A saved web page. trafilatura says which of its paragraphs are the article."""

import re
import warnings
from dataclasses import replace
from datetime import datetime

from lxml.html import HtmlElement

from themeflow.etl.language.walls import without_appeals
from themeflow.etl.parse.clean import ends_sentence, normalize
from themeflow.etl.readers.dates import is_date_line, read_stamp
from themeflow.etl.readers.limits import check_length
from themeflow.etl.readers.live_blog import posts
from themeflow.etl.readers.markup import Block, blocks, drop_non_prose, fragment_paragraphs, parse_html
from themeflow.etl.readers.page_metadata import letters, page_metadata
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

# Its downloader, which is never used, warns that it lacks a proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_ELSEWHERE = re.compile(r"(?i) comments?([-_]?(area|list|section|thread))? |(?<!s)ticker|marquee|trending|cookie.?ba")
_TEASER = "*[count(.//p) = 1][(h2 | h3 | h4)/a[starts-with(@href, '/')] or a[h2 or h3 or h4]]"
_MORE = re.compile(
    r"(?i)(more|other|related|latest|top|most read) (stories|news|headlines|articles)|most (read|popular)"
)
_LABEL = re.compile(r"(?i)advertisement|sponsored( content)?|share( this \w+)?")
_HEADINGS = ("h2", "h3", "h4")
_UPDATE = re.compile(r"(?i)(?!.*publi).*(updated|modified)")


def read(content: Content) -> list[Article]:
    root = parse_html(content.text)
    known = page_metadata(root)
    _clean(root, known.headline, content.text.lower())
    everything = blocks(root)
    chosen = _extracted(root, everything, known.headline)
    articles = posts(root, everything, known, chosen, content.source)
    if not articles:
        found = _own(chosen, known.headline)
        if not any(map(ends_sentence, found)) and isinstance(body := known.linked.get("articleBody"), str):
            found = fragment_paragraphs(body.replace("\n", "<br>"))
        stamp, printed = _printed_date(root, everything, known.headline, chosen)
        found, stamp = without_appeals(found), known.stamp or stamp
        articles = [compose(found, content, known.title, stamp, known.url, printed=printed)]
    return [replace(one, url=one.url or known.url, outlet=known.outlet, author=known.author) for one in articles]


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
    for element in {
        *root.xpath(f"//body//*[{_TEASER}[2]]/{_TEASER}"),
        *(e for e in named if _ELSEWHERE.search(f"{e.tag} {e.get('class')} {e.get('id')} ")),
    } - holders:
        element.drop_tree()


def _extracted(root: HtmlElement, everything: list[Block], headline: HtmlElement | None) -> list[Block]:
    """The blocks that the library picks, from the headline on. If they are hardly an article, it is asked for more."""
    for precise in (True, False):
        text = normalize(trafilatura.extract(root, fast=True, favor_precision=precise, include_comments=False) or "")
        check_length(len(text) // 2)
        lines, whole = set(map(letters, text.split("\n"))), letters(text)
        picked = [(key := letters(text)) in lines or (len(key) > 30 and key[:100] in whole) for text, _ in everything]
        # It often leaves out headings, so one is kept with the paragraph under it.
        pairs = zip(everything, picked, [*picked[1:], False], strict=False)
        chosen = [
            b for b, own, under in pairs if own or b.element is headline or (under and b.element.tag in _HEADINGS)
        ]
        below = chosen[next((i for i, block in enumerate(chosen) if block.element is headline), 0) :]
        if sum(ends_sentence(block.text) for block in below) > 1:
            break
    return below if any(ends_sentence(block.text) for block in below) else chosen


def _own(chosen: list[Block], headline: HtmlElement | None) -> list[str]:
    """The paragraphs of the headline's <article>, once each, up to a list of other stories."""
    inside = set() if headline is None else set(headline.xpath("ancestor::article[1]//*"))
    if sum(ends_sentence(text) for text, element in chosen if element in inside) > 1:
        chosen = [block for block in chosen if block.element in inside or block.element.tag == "article"]
    found: list[str] = []
    told = ""
    for text, element in chosen:
        if _MORE.fullmatch(text) and element.tag in _HEADINGS and len(found) > 3:
            break
        if element is not headline and not _LABEL.fullmatch(text) and (len(text) < 40 or text not in told):
            found.append(text)
            told += f" {text}"
    return found


def _printed_date(
    root: HtmlElement, everything: list[Block], headline: HtmlElement | None, chosen: list[Block]
) -> tuple[datetime | None, str]:
    """The first <time> and the date lines at the head of the article, or in its footer."""
    place = {element: number for number, element in enumerate(root.iter())}
    prose = [element for text, element in chosen if ends_sentence(text) and not is_date_line(text)] or [root]
    first = prose[0] if headline is None else headline
    article = next(first.iterancestors("article"), first)
    head = range(place[article], max(place[prose[:2][-1]], place[first]) + 1)
    printed = [text for text, element in everything if place[element] in head and is_date_line(text)]
    for time in root.xpath("//time[not(ancestor::a[not(@rel)] or ancestor::p[string-length() > 120])]"):
        label = time.xpath("string(preceding-sibling::node()[normalize-space()][1][not(self::time)])")
        own = place[time] in head or time in article.xpath(".//address//time")
        if own and not _UPDATE.match(f"{label} {time.values()} {time.text}"):
            return read_stamp(time.get("datetime") or time.text_content()), " | ".join([*printed, time.text_content()])
    return None, " | ".join(printed)
