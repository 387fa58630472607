"""A download as the text that it would print, with a blank line between paragraphs."""

import io
import re
import zipfile
import zlib
from contextlib import suppress

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import normalize
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, check_size
from themeflow.etl.readers.reader import Content

# These spare most other files the search for a layout.
_SIGNS = ("ocument", "okument", "OCUMENT", " words", "PD", "Publication info", "Publication title")
_PAGE_SIGNS = ("Factiva", "articleParagraph", ">PD<", " DOCUMENT", "End of Document", "LOAD-DATE", "ProQuest document")
_HTML = re.compile(r"\s*<[!?a-zA-Z]")
_BLOCKS = ("p", "div", "tr", "td", "li", "h1", "h2", "h3", "h4", "pre", "center")
_WORD_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}


def printed_text(content: Content) -> str:
    """Nothing for a file that cannot be a download. What is damaged is left for its format's own reader to report."""
    if content.data.startswith(b"PK\x03\x04"):
        text = _from_word(content.data)
    elif content.data.startswith(b"{\\rtf"):
        text = _from_rtf(content)
    elif _HTML.match(content.text):
        text = _from_html(content.text) if any(sign in content.text for sign in _PAGE_SIGNS) else ""
    else:
        text = content.text.replace("\r\r\n", "\n")
    if not any(sign in text for sign in _SIGNS):
        return ""
    return "\n".join(line.rstrip() for line in normalize(text).replace("\xa0", " ").split("\n"))


def _from_word(data: bytes) -> str:
    from lxml import etree

    damage = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, RuntimeError, EOFError, ValueError)
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("word/document.xml") as stream:
        markup = stream.read(MAX_MARKUP_BYTES + 1)
        check_size(len(markup), MAX_MARKUP_BYTES, "too large when unpacked")
        body = etree.fromstring(markup, etree.XMLParser(resolve_entities=False))
        etree.strip_elements(body, "{*}pPr", "{*}Fallback")
        parts = body.iter("{*}t", *(f"{{*}}{name}" for name in _WORD_MARKS))
        return "".join(_WORD_MARKS.get(etree.QName(part).localname, part.text or "") for part in parts)
    return ""


def _from_rtf(content: Content) -> str:
    from striprtf.striprtf import rtf_to_text

    check_size(len(content.data), MAX_MARKUP_BYTES)
    try:
        text: str = rtf_to_text(re.sub(r"(?<!\\)\\line\b ?", "\u2028", content.text))  # a break within a paragraph
    except (ValueError, LookupError) as error:
        raise UnusableFileError("corrupt RTF") from error
    # The library ends each cell of a table with a bar, and leaves a character beyond 16 bits in two halves.
    text = re.sub(r"(?m)^([A-Z]{2,3}|[A-Z][^|\n]{0,40}:)\s?\||\|$", r"\1\t", text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\n", "\n\n")


def _from_html(markup: str) -> str:
    from lxml import etree

    check_size(len(markup), MAX_MARKUP_BYTES)
    page = etree.HTML(" ".join(markup.split()).encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    if page is None:
        return ""
    etree.strip_elements(page, "head", "script", "style", with_tail=False)
    for element in page.iter("br", "span", *_BLOCKS):
        if element.tag != "span":
            gap = "\n" if element.tag == "br" else "\n\n"
            element.text, element.tail = gap * (element.tag != "br") + (element.text or ""), gap + (element.tail or "")
        elif re.fullmatch("[a-z]{2}Headline", element.get("class", "")):
            element.text = f"HD\t{element.text or ''}"  # Factiva's code for it
    return re.sub(r"(?m)^ +", "", etree.tostring(page, method="text", encoding="unicode"))
