"""A saved web page. trafilatura says which of its paragraphs are the article."""

import re
import warnings
from dataclasses import replace

from lxml.html import HtmlElement

from themeflow.etl.language.walls import without_appeals
from themeflow.etl.parse.clean import ends_sentence, normalize
from themeflow.etl.readers.dates import is_date_line, read_stamp
from themeflow.etl.readers.limits import check_length
from themeflow.etl.readers.live_blog import posts
from themeflow.etl.readers.markup import Block, blocks, drop_non_prose, parse_html
from themeflow.etl.readers.page_metadata import letters, page_metadata, stated_body
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

# Its downloader, which is never used, warns that it lacks a proxy library.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_ELSEWHERE = re.compile(
    r"(?i) comments?([-_]?(area|list|section|thread))? | (?!tag-|category-|has-)\S*((?<!s)ticker|marquee|trending)"
    r"|(more|other|related|latest|top) (stories|news|headlines|articles)$"
)
# A ticker loops by listing its items twice.
_LOOP = "//body//*[*[4]][not(p)][string-length(*[1]) > 40][*[1] = *[position() > 2]][*[2] = *[position() > 3]]"
_NAMES = "concat(' ', name(), ' ', @class, ' ', @id, ' ', normalize-space(*[1][self::h2 or self::h3]))"
_TEASER = "*[count(.//p) = 1][(h2 | h3 | h4)/a[starts-with(@href, '/')] or a[h2 or h3 or h4]]"
_LABEL = re.compile(r"(?i)advertisement|sponsored( content)?|share( this \w+)?|related (stories|articles)")
_UPDATE = re.compile(r"(?i)(?!.*publi).*(updated|modified)")


def read(content: Content) -> list[Article]:
    root = parse_html(content.text)
    known = page_metadata(root)
    _clean(root, known.headline, content.text.lower())
    everything = blocks(root)
    chosen = _extracted(root, everything, known.headline)
    if not any(map(ends_sentence, found := _own(chosen, known.headline))):
        found = stated_body(known.linked) or found
    articles = posts(root, everything, known, found, content.source)
    if not articles:
        stamp, printed = _dated(root, everything, known.headline, chosen)
        found, date = without_appeals(found), known.stamp or read_stamp(stamp)
        articles = [compose(found, content, known.title, date, known.url, printed=printed)]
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
    named = [one for one in root.xpath("//body//*[not(self::span or self::a)]") if _ELSEWHERE.search(one.xpath(_NAMES))]
    for element in {*named, *root.xpath(f"{_LOOP} | //body//*[{_TEASER}[2]]/{_TEASER}")} - holders:
        element.drop_tree()
    for element in root.xpath("//*[p][contains(concat(@class, @id), 'paywall') or contains(@id, 'premium')]"):
        element.attrib.clear()  # a subscriber's text, which the library may take for an offer


def _extracted(root: HtmlElement, everything: list[Block], headline: HtmlElement | None) -> list[Block]:
    """The blocks that the library picks, from the headline on. If they are hardly an article, it is asked for more."""
    keys = [letters(block.text) for block in everything]
    for precise in (True, False):
        text = normalize(trafilatura.extract(root, fast=True, favor_precision=precise, include_comments=False) or "")
        check_length(len(text) // 2)
        lines, whole = set(map(letters, text.split("\n"))), letters(text)
        picked = {i for i, key in enumerate(keys) if key in lines or (len(key) > 30 and key[:100] in whole)}
        # It often leaves out headings, so one is kept with the paragraph under it.
        kept = {i - 1 for i in picked if i and everything[i - 1].element.tag in ("h2", "h3", "h4")} | picked
        chosen = [block for i, block in enumerate(everything) if i in kept or block.element is headline]
        below = chosen[next((i for i, block in enumerate(chosen) if block.element is headline), 0) :]
        if sum(ends_sentence(block.text) for block in below) > 1:
            break
    return below if any(ends_sentence(block.text) for block in below) else chosen


def _own(chosen: list[Block], headline: HtmlElement | None) -> list[str]:
    """The paragraphs of the headline's <article>, once each."""
    inside = set() if headline is None else set(headline.xpath("ancestor::article[1]/descendant-or-self::*"))
    if sum(ends_sentence(text) for text, element in chosen if element in inside) > 1:
        chosen = [block for block in chosen if block.element in inside]
    found, told = [], ""
    for text, element in chosen:
        if element is not headline and not _LABEL.fullmatch(text) and (len(text) < 40 or text not in told):
            found.append(text)
            told += f" {text}"
    return found


def _dated(root: HtmlElement, shown: list[Block], headline: HtmlElement | None, chosen: list[Block]) -> tuple[str, str]:
    """The first <time> and the date lines at the head of the article, or in its footer."""
    place = {element: number for number, element in enumerate(root.iter())}
    prose = [element for text, element in chosen if ends_sentence(text) and not is_date_line(text)] or [root]
    first = prose[0] if headline is None else headline
    article = next(first.iterancestors("article"), first)
    head = range(place[article], max(place[prose[:2][-1]], place[first]) + 1)
    printed = [text for text, element in shown if place[element] in head and is_date_line(text)]
    for time in root.xpath("//time[not(ancestor::a[not(@rel)] or ancestor::p[string-length() > 120])]"):
        label = time.xpath("string(preceding-sibling::node()[normalize-space()][1][not(self::time)])")
        own = place[time] in head or time in article.xpath(".//address//time")
        if own and not _UPDATE.match(f"{label} {time.values()} {time.text}"):
            return time.get("datetime") or time.text_content(), " | ".join([*printed, time.text_content()])
    return "", " | ".join(printed)
