"""A saved web page: which of its paragraphs are the article."""

import re
import warnings
from collections import Counter
from dataclasses import replace

from lxml.html import HtmlElement

from themeflow.etl.parse.clean import ends_sentence, paragraphs
from themeflow.etl.readers.dates import date_in_name, stated_date
from themeflow.etl.readers.markup import Block, blocks, drop_non_prose, parse_html
from themeflow.etl.readers.page_metadata import page_metadata
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_COMMENTS = re.compile(
    r"(?:^| )(?:comments|comments?[-_](?:area|list|section|thread)|commentlist|disqus_thread)(?: |$)"
)
_FURNITURE = re.compile(
    r"(?<![a-z])(?:ads?|advert\w*|sponsor\w*|promo\w*|banner|cookies?|consent|newsletter|subscribe|paywall|share"
    r"|sharing|social|related|recommend\w*|trending|popular|comments?|caption|credit|sidebar|breadcrumbs?|nav|navbar"
    r"|navigation|menu|footer|outbrain|taboola|popup|modal|bio|pullquote|editsection)(?![a-z])"
)
_LABEL = re.compile(r"advertisement|sponsored(?: content)?|share(?: this \w+)?", re.IGNORECASE)
_HEAD_BLOCKS = 4
_LEAD_CHARS = 200


def read(content: Content) -> list[Article]:
    root = parse_html(content.text)
    known = page_metadata(root)
    drop_non_prose(root)
    _drop_furniture(root)
    everything = blocks(root)
    chosen = [block for block in _article(root, everything) if not _LABEL.fullmatch(block.text)]
    # What stands above the headline is the site's own.
    start = next((i + 1 for i, block in enumerate(chosen[:_HEAD_BLOCKS]) if block.element.tag == "h1"), 0)
    found = [block.text for i, block in enumerate(chosen) if i >= start or len(block.text) > _LEAD_CHARS]
    if known.body and not any(map(ends_sentence, found)):
        found = paragraphs(known.body)
    top = next((i for i, block in enumerate(everything) if block.element.tag == "h1"), None)
    head = [] if top is None else everything[top : top + _HEAD_BLOCKS]
    # A heading outside the article may be the site's name.
    heading = chosen[start - 1].text if start else None
    if not heading and head and (known.page_title or head[0].text).startswith(head[0].text):
        heading = head[0].text
    title = known.title or heading or known.page_title
    date = known.date or next(filter(None, (stated_date(block.text, whole=True) for block in head)), None)
    article = compose(found, content, title=title, date=date, url=known.url)
    return [replace(article, date=article.date or date_in_name((known.url or "").replace("/", " ")))]


def _drop_furniture(root: HtmlElement) -> None:
    """Drop what its class or id calls furniture. A wrapper such as "has-sidebar" holds the article, and stays."""
    named = [
        (element, re.sub(r"(?<=[a-z])(?=[A-Z])", "-", f"{element.get('class', '')} {element.get('id', '')}").lower())
        for element in root.xpath("//body//*[@class or @id][not(self::main or self::h1 or self::a or .//h1)]")
    ]
    for element, name in named:
        if _COMMENTS.search(name):
            element.drop_tree()
    size = len(root.text_content())
    for element, name in named:
        furniture = _FURNITURE.search(name) and not _COMMENTS.search(name)
        if furniture and 2 * len(element.text_content()) < size and element.get("itemprop") != "articleBody":
            element.drop_tree()


def _article(root: HtmlElement, everything: list[Block]) -> list[Block]:
    """The marked body if there is one, else what trafilatura picks, with the paragraphs that stand beside its picks."""
    marked = root.xpath("//*[@itemprop='articleBody'][not(ancestor::*[@itemprop='articleBody'])]")
    chosen = [block for element in marked for block in blocks(element)]
    if not chosen:
        # Its downloader, which is never used, warns that it lacks a proxy library.
        with warnings.catch_warnings(action="ignore"):
            import trafilatura

        extracted = "".join((trafilatura.extract(root, fast=True, include_comments=False) or "").split())
        picked = Counter[HtmlElement]()
        for block in everything:
            if not extracted or "".join(block.text.split())[:200] in extracted:
                picked[_container(block)] += len(block.text) * (1 if ends_sentence(block.text) else 0)
        containers = set(+picked)
        places = [i for i, block in enumerate(everything) if not containers or _container(block) in containers]
        between = everything[places[0] : places[-1] + 1] if places else []
        chosen = [b for b in between if not containers or _container(b) in containers or not ends_sentence(b.text)]
        # Where one <article> holds most of that, the rest is the site's own talk.
        for element in root.iter("article"):
            inside = set(element.iter())
            if 3 * sum(picked[each] for each in inside) > 2 * picked.total():
                chosen = [block for block in everything if block.element in inside]
                break
    return [block for block in chosen if block.linked < 0.8 or block.element.tag == "h1"]


def _container(block: Block) -> HtmlElement:
    """The element that a paragraph shares with its neighbours."""
    element = block.element
    while (
        re.fullmatch(r"p|h\d|li|[uod]l|d[dt]|blockquote|header", str(element.tag))
        and (up := element.getparent()) is not None
    ):
        element = up
    return element
