"""Word's DOCX, strict or with macros too, as it reads with all tracked changes accepted."""

import io
import posixpath
import zipfile
from typing import Any

from lxml import etree

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import ends_sentence, normalize
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, check_size
from themeflow.etl.readers.plain import compose, read_layout
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_PARAGRAPHS = ".//w:p[not(ancestor::w:p or ancestor::w:del or ancestor::w:moveFrom or ancestor::w:tr[w:trPr/w:del])]"
_IN_RUNS = (
    ".//w:r[count(ancestor::w:p) = 1][not(ancestor::w:del or ancestor::w:moveFrom)]"
    "[not(w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')])]/*[not(@w:type = 'page')]"
)
_MAIN_PART = "*[substring-after(@Type, 'relationships/') = 'officeDocument']/@Target"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_PROSE = ("caption", "toc ", "table of", "header", "footer")
_CELL_WORDS = 15


def read(content: Content) -> list[Article]:
    with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise UnusableFileError("encrypted: save it without a password")
        markup = sum(member.file_size for member in archive.infolist() if member.filename.endswith((".xml", ".rels")))
        check_size(markup, MAX_MARKUP_BYTES, "too large when unpacked")
        main = _part(archive, "_rels/.rels").xpath(_MAIN_PART)[0].lstrip("/")
        document, styles = _part(archive, main), _part(archive, posixpath.join(posixpath.dirname(main), "styles.xml"))

    def find(element: Any, path: str) -> Any:
        return element.xpath(path, namespaces={"w": etree.QName(document).namespace})  # strict files have their own

    names = {find(s, "string(@w:styleId)"): find(s, "string(w:name/@w:val)").lower() for s in find(styles, "w:style")}
    found: list[str] = []
    title, pending = None, ""
    for paragraph in find(document, _PARAGRAPHS):
        for piece in find(paragraph, _IN_RUNS):
            pending += (piece.text or "") if (tag := etree.QName(piece).localname) == "t" else _SIGNS.get(tag, "")
        if find(paragraph, "w:pPr/w:rPr/w:del"):
            continue  # the paragraph's end was deleted, so it runs on into the next
        text, pending = normalize(pending), ""
        style = names.get(find(paragraph, "string(w:pPr/w:pStyle/@w:val)"), "")
        # Tables also lay out whole articles, so cells that hold prose are kept.
        is_prose = ends_sentence(text) and (find(paragraph, "count(../w:p) > 2") or len(text.split()) >= _CELL_WORDS)
        if (
            not text.strip()
            or style.startswith(_NOT_PROSE)
            or (find(paragraph, "ancestor::w:tr[w:tc[2]]") and not is_prose)
        ):
            continue
        if title is None and (style == "title" or (style == "heading 1" and not found)):
            title = " ".join(text.split())
        elif found and text[0].islower() and not ends_sentence(found[-1]) and not style.startswith("list"):
            found[-1:] = read_layout(f"{found[-1]} {text}")  # pasted text has a paragraph for each wrapped line
        else:
            found.extend(read_layout(text))
    # The file's own dates tell when it or its template was saved, not when the article appeared.
    return [compose(found, content, title=title)]


def _part(archive: zipfile.ZipFile, name: str) -> Any:
    data = archive.open(name).read(MAX_MARKUP_BYTES) if name in archive.namelist() else b"<missing/>"
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))
