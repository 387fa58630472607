"""HTML to paragraphs, for pages, feeds and Markdown alike."""

import re
from itertools import accumulate
from typing import NamedTuple

from lxml import etree, html
from lxml.html import HtmlElement

from themeflow.etl.parse.clean import normalize, unwrap
from themeflow.etl.parse.sentences import breaks_between
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, MAX_NESTING, check_size, refuse_nesting

_INLINE = re.compile(
    r"a|abbr|acronym|b|bd[io]|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|mark|nobr|q|rb|ruby|s|samp|small|span"
    r"|strike|strong|su[bp]|time|tt|u|var|wbr|br|.*:.*"
)
_NEVER_PROSE = etree.XPath(
    "//head | //script | //style | //noscript | //template | //svg | //math | //iframe | //object | //video | //audio"
    " | //nav | //aside | //footer | //figure | //figcaption | //caption | //button | //select | //textarea | //label"
    " | //dialog | //del | //s | //strike | //rt | //pre[code] | //sup[a] | //table[.//th and not(.//p)]"
    " | //body//*[@hidden or @aria-hidden='true' or contains(translate(@style, ' ', ''), 'display:none')]"
    "[not(.//h1 or .//main)]"
    " | //*[@role='navigation' or @role='complementary' or @role='contentinfo' or @role='dialog']"
)
_LINE_BREAK = "\ue000"


class Block(NamedTuple):
    """A paragraph, and the element that holds it."""

    text: str
    element: HtmlElement


def parse_html(markup: str) -> HtmlElement:
    check_size(len(markup), MAX_MARKUP_BYTES)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True)
    # With the added element, markup that holds nothing is still a document.
    root = html.document_fromstring(markup.encode(errors="replace") + b"<p></p>", parser)
    # Where <body> is left out, libxml2 keeps the elements that HTML5 added in the head.
    if strays := root.xpath("head/*[not(contains(' title meta link base script style ', concat(' ', name(), ' ')))]"):
        root.insert(1, body := root.makeelement("body"))
        body.extend(strays)
    depths = accumulate(1 if event == "start" else -1 for event, _ in etree.iterwalk(root, events=("start", "end")))
    if max(depths) > MAX_NESTING:
        refuse_nesting()
    return root


def drop_non_prose(root: HtmlElement) -> None:
    for element in _NEVER_PROSE(root):
        element.drop_tree()


def blocks(root: HtmlElement) -> list[Block]:
    """The runs of text between the edges of block elements, in order."""
    found: list[Block] = []
    pieces: list[str] = []
    holders = [root]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if not _INLINE.fullmatch(str(element.tag)):
            found.extend(Block(text, holders[-1]) for text in _broken("".join(pieces)))
            pieces, holders = [], [*holders, element] if opening else holders[:-1] or holders
        elif element.tag == "q" or (element.tag == "br" and opening):
            pieces.append('"' if element.tag == "q" else _LINE_BREAK)
        text = (element.text if opening else element.tail) or ""
        pieces.append(re.sub(r"\n\s*\n", _LINE_BREAK * 2, text) if holders[-1].tag == "pre" else text)
    return found


def _broken(run: str) -> list[str]:
    """A run cut at its <br>s, except where one only wraps a sentence."""
    groups: list[list[str]] = []
    previous = ""
    for part in run.split(_LINE_BREAK):
        if line := " ".join(normalize(part).split()):
            if not previous or breaks_between(previous, line) or (len(previous) < 50 and not line[0].islower()):
                groups.append([])
            groups[-1].append(line)
        previous = line
    return [unwrap(group) for group in groups]


def fragment_paragraphs(markup: str) -> list[str]:
    """The paragraphs of markup that is all article, such as a feed's entry."""
    drop_non_prose(root := parse_html(markup))
    return [block.text for block in blocks(root)]
