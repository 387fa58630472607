"""Word's DOCX, as it reads with all tracked changes accepted."""

import io
import zipfile
from typing import Any

import docx

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import ends_sentence, normalize
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, MAX_UNPACKED_BYTES, MEGABYTE, check_size
from themeflow.etl.readers.plain import compose, read_layout
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_PARAGRAPHS = ".//w:p[not(ancestor::w:p or ancestor::w:del or ancestor::w:moveFrom or ancestor::w:tr[w:trPr/w:del])]"
_RUNS = (
    ".//w:r[count(ancestor::w:p) = 1]"
    "[not(ancestor::w:del or ancestor::w:moveFrom or w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false')])]"
)
_NOT_PROSE = ("caption", "toc ", "table of", "header", "footer")
_CELL_WORDS = 15


def read(content: Content) -> list[Article]:
    _check_unpacked_size(content.data)
    document = docx.Document(io.BytesIO(content.data))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    found: list[str] = []
    title, pending = None, ""
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        pending += "".join(run.text for run in paragraph.xpath(_RUNS))
        if paragraph.xpath("w:pPr/w:rPr/w:del"):
            continue  # the paragraph's end was deleted, so it runs on into the next
        text, pending = normalize(pending), ""
        style = styles.get(paragraph.style, "")
        if not text.strip() or style.startswith(_NOT_PROSE) or _is_table_data(paragraph, text):
            continue
        if title is None and (style == "title" or (style == "heading 1" and not found)):
            title = " ".join(text.split())
        elif found and text[0].islower() and not ends_sentence(found[-1]) and not style.startswith("list"):
            found[-1:] = read_layout(f"{found[-1]} {text}")  # pasted text has a paragraph for each wrapped line
        else:
            found.extend(read_layout(text))
    # The file's own dates tell when it or its template was saved, not when the article appeared.
    return [compose(found, content, title=title)]


def _is_table_data(paragraph: Any, text: str) -> bool:
    """Tables also lay out whole articles, so cells that hold prose are kept."""
    if not paragraph.xpath("ancestor::w:tr[count(w:tc) > 1]"):
        return False
    crowded = len(paragraph.xpath("../w:p")) > 2
    return not (ends_sentence(text) and (crowded or len(text.split()) >= _CELL_WORDS))


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise UnusableFileError("encrypted: save it without a password")
        markup = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
        check_size(markup, MAX_MARKUP_BYTES, "too large when unpacked")
        check_size(sum(member.file_size for member in members), MAX_UNPACKED_BYTES, "too large when unpacked")
        # Read in pieces, a member that understates its size fails its checksum before it can fill the memory.
        for member in members:
            with archive.open(member) as stream:
                while stream.read(MEGABYTE):
                    pass
