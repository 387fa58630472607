"""PDF files to lines of text, within the limits. `pdf_layout` makes paragraphs of them."""

import io
import logging
import math
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from statistics import median, mode
from typing import Any

from pdfminer import ascii85, lzw, pdftypes, runlength
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure, LTImage, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser

from themeflow.errors import UnusableFileError
from themeflow.etl.parse.clean import ends_sentence
from themeflow.etl.readers.limits import MAX_MARKUP_BYTES, MAX_PAGES, check_length, check_size
from themeflow.etl.readers.pdf_layout import pdf_paragraphs
from themeflow.etl.readers.pdf_order import Line
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.etl.readers.rows import PartlyRead
from themeflow.types import Article

# The library reports every oddity of a font, and a user can act on none of them.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)

_UNMAPPED = re.compile(r"\(cid:\d+\)")
_SCANNED_CHARS, _SCANNED_AREA = 100, 0.6
_TOO_LARGE = "too large when unpacked"


def read(content: Content) -> list[Article]:
    if b"%%EOF" not in content.data.rstrip(b"\0")[-10_000:]:
        raise UnusableFileError("corrupt or incomplete PDF")
    try:
        document = PDFDocument(_BoundedParser(io.BytesIO(content.data)))
    except PDFEncryptionError as error:
        raise UnusableFileError("encrypted PDF: save it without a password") from error
    pages = list(islice(PDFPage.create_pages(document), MAX_PAGES + 1))
    if not 0 < len(pages) <= MAX_PAGES:
        raise UnusableFileError(f"too many pages: the limit is {MAX_PAGES:,}" if pages else "corrupt PDF: no pages")
    device = _Pages(PDFResourceManager())
    lines: list[Line] = []
    scanned, pictured = [], {}
    for number, page in enumerate(pages):
        layout = device.upright(page)
        own = list(_lines(layout, number))
        pictured[number] = sum(picture.width * picture.height for picture in _drawn(layout, LTImage))
        if pictured[number] > _SCANNED_AREA * layout.width * layout.height and _only_stamped(own, 1):
            scanned.append(number)
        lines.extend(own)
    written = sum(len(line.text) for line in lines)
    if 2 * written < device.characters and device.unmapped > written:
        raise UnusableFileError("the PDF's fonts do not say which letters they draw: run OCR on it first")
    # The first page's few words may be the title, over a photograph.
    lines = [line for line in lines if line.page == 0 or line.page not in scanned]
    if not lines or (any(pictured.values()) and _only_stamped(lines, len(pages))):
        raise UnusableFileError("scanned or blank PDF, with no text: run OCR on it first")
    title, found = pdf_paragraphs(lines)
    # The file's own dates tell when it was printed, not when the article appeared.
    articles = [compose(found, content, title=title)]
    where = f"{len(scanned)} of {len(pages)} pages, from page {min(scanned, default=0) + 1}: a picture with no text"
    return PartlyRead(articles, f"{where}. If it is a scan, run OCR on it first") if scanned else articles


def _only_stamped(lines: list[Line], pages: int) -> bool:
    """A scanner may stamp its name, or a page number, on each picture."""
    written = sum(len(line.text) for line in lines)
    return written < _SCANNED_CHARS * pages and not any(ends_sentence(line.text) for line in lines)


def _drawn(container: LTPage | LTFigure, kind: type) -> Iterator[Any]:
    for item in container:
        yield from _drawn(item, kind) if isinstance(item, LTFigure) else [item] * isinstance(item, kind)


def _lines(page: LTPage, number: int) -> Iterator[Line]:
    """A page's lines in the order in which they are drawn."""
    characters = [item for item in _drawn(page, LTChar) if item.upright]
    for line in page.group_objects(LAParams(), characters) if characters else []:
        if text := " ".join(_UNMAPPED.sub("", line.get_text()).split()):
            letters = [item for item in line if isinstance(item, LTChar) and item.get_text().strip()]
            size, base = median(item.size for item in letters), median(item.y0 for item in letters)
            yield Line(text, number, letters[0].x0, letters[-1].x1, page.height - base, size, page.height)


class _Pages(PDFPageAggregator):
    """Counts characters as they are drawn, since one page can hold any number."""

    characters = unmapped = 0

    def upright(self, page: PDFPage, turned: bool = False) -> LTPage:
        """A page, turned so that most of its text runs from left to right."""
        counts = self.characters, self.unmapped
        PDFPageInterpreter(self.rsrcmgr, self).process_page(page)
        angles = [math.atan2(item.matrix[1], item.matrix[0]) for item in _drawn(self.get_result(), LTChar)]
        if turned or not (turn := mode(round(2 * angle / math.pi) % 4 for angle in angles or [0])):
            return self.get_result()
        page.rotate, (self.characters, self.unmapped) = (page.rotate + 90 * turn) % 360, counts
        return self.upright(page, turned=True)

    def render_char(self, *arguments: Any, **options: Any) -> float:
        self.characters += 1
        check_length(self.characters)
        return super().render_char(*arguments, **options)

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        self.unmapped += 1
        return super().handle_undefined_char(font, cid)


class _BoundedParser(PDFParser):
    """pdfminer sets no limit on what a stream unpacks to, so each stream is measured before it is decoded."""

    unpacked = 0

    def push(self, *entries: Any) -> None:
        for _, item in entries:
            if isinstance(item, pdftypes.PDFStream):
                vars(item)["decode"] = partial(self._decode, item)
        super().push(*entries)

    def _decode(self, stream: pdftypes.PDFStream) -> None:
        data = stream.rawdata or b""
        if stream.decipher:
            data = stream.decipher(stream.objid or 0, stream.genno or 0, data, stream.attrs)
        for name, _ in stream.get_filters():
            check_size(len(data := _unpacked(name, data)), MAX_MARKUP_BYTES, _TOO_LARGE)
        self.unpacked += len(data)
        check_size(self.unpacked, MAX_MARKUP_BYTES, _TOO_LARGE)
        pdftypes.PDFStream.decode(stream)


def _unpacked(name: Any, data: bytes) -> bytes:
    """One filter's output, cut off just past the limit."""
    if name in pdftypes.LITERALS_FLATE_DECODE:
        # Without its header the stream's checksum is not tested, which some writers get wrong.
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(data[2:], MAX_MARKUP_BYTES + 1)
    if name in pdftypes.LITERALS_LZW_DECODE:
        return bytes(islice(chain.from_iterable(lzw.LZWDecoder(io.BytesIO(data)).run()), MAX_MARKUP_BYTES + 1))
    if name in pdftypes.LITERALS_RUNLENGTH_DECODE:
        check_size(64 * len(data), MAX_MARKUP_BYTES, _TOO_LARGE)
        return runlength.rldecode(data)
    if name in pdftypes.LITERALS_ASCII85_DECODE:
        return ascii85.ascii85decode(data)
    return ascii85.asciihexdecode(data) if name in pdftypes.LITERALS_ASCIIHEX_DECODE else data
