"""PDF files to lines of text, within the limits. `pdf_layout` makes paragraphs of them."""

import io
import logging
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median
from typing import Any

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure, LTImage, LTPage
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.runlength import rldecode

from themeflow.errors import UnusableFileError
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
_SENTENCE_END = re.compile(r"""[.!?]["'”’)]*$""")
_SCANNED_CHARS = 100
_SCANNED_AREA = 0.6
_TOO_LARGE = "too large when unpacked"


def read(content: Content) -> list[Article]:
    if b"%%EOF" not in content.data.rstrip(b"\0")[-10_000:]:
        raise UnusableFileError("corrupt or incomplete PDF")
    try:
        document = PDFDocument(_BoundedParser(content.data))
    except PDFEncryptionError as error:
        raise UnusableFileError("encrypted PDF: save it without a password") from error
    pages = list(islice(PDFPage.create_pages(document), MAX_PAGES + 1))
    if len(pages) > MAX_PAGES:
        raise UnusableFileError(f"too many pages: the limit is {MAX_PAGES:,}")
    if not pages:
        raise UnusableFileError("corrupt PDF: it has no pages")
    device = _Pages(PDFResourceManager())
    interpreter = PDFPageInterpreter(device.rsrcmgr, device)
    lines: list[Line] = []
    pictured = False
    scanned: list[int] = []
    for number, page in enumerate(pages):
        layout, items = _upright(interpreter, device, page)
        pictures = [item.width * item.height for item in items if isinstance(item, LTImage)]
        pictured = pictured or bool(pictures)
        own = list(_lines(layout, [item for item in items if isinstance(item, LTChar) and item.upright], number))
        if sum(pictures) > _SCANNED_AREA * layout.width * layout.height and _only_stamped(own, 1):
            scanned.append(number)
        lines.extend(own)
    written = sum(len(line.text) for line in lines)
    if 2 * written < device.characters and device.unmapped > written:
        raise UnusableFileError("the PDF's fonts do not say which letters they draw: run OCR on it first")
    # The first page's few words may be the title, over a photograph.
    lines = [line for line in lines if line.page == 0 or line.page not in scanned]
    if not lines or (pictured and _only_stamped(lines, len(pages))):
        raise UnusableFileError("scanned or blank PDF, with no text: run OCR on it first")
    title, found = pdf_paragraphs(lines)
    # The file's own dates tell when it was printed, not when the article appeared.
    articles = [compose(found, content, title=title)]
    if not scanned:
        return articles
    where = f"{len(scanned)} of {len(pages)} pages, from page {scanned[0] + 1}"
    return PartlyRead(articles, f"{where}: a picture with no text. If it is a scan, run OCR on it first")


def _upright(interpreter: PDFPageInterpreter, device: "_Pages", page: PDFPage) -> tuple[LTPage, list[Any]]:
    """A page and what is drawn on it, turned so that most of its text runs from left to right."""
    counts = device.characters, device.unmapped
    interpreter.process_page(page)
    letters = (item.matrix for item in _flattened(device.get_result()) if isinstance(item, LTChar))
    turns = Counter(round(math.atan2(b, a) / (math.pi / 2)) % 4 for a, b, *_ in letters)
    if turn := max(turns, key=turns.__getitem__, default=0):
        page.rotate = (page.rotate + 90 * turn) % 360
        device.characters, device.unmapped = counts
        interpreter.process_page(page)
    return device.get_result(), list(_flattened(device.get_result()))


def _only_stamped(lines: list[Line], pages: int) -> bool:
    """A scanner may stamp its name, or a page number, on each picture."""
    written = sum(len(line.text) for line in lines)
    return written < _SCANNED_CHARS * pages and not any(_SENTENCE_END.search(line.text) for line in lines)


def _flattened(container: LTPage | LTFigure) -> Iterator[Any]:
    for item in container:
        yield from _flattened(item) if isinstance(item, LTFigure) else [item]


def _lines(page: LTPage, characters: list[LTChar], number: int) -> Iterator[Line]:
    """A page's lines in the order in which they are drawn."""
    for line in page.group_objects(LAParams(), characters) if characters else []:
        if text := " ".join(_UNMAPPED.sub("", line.get_text()).split()):
            letters = [item for item in line if isinstance(item, LTChar) and item.get_text().strip()]
            size, base = median(item.size for item in letters), median(item.y0 for item in letters)
            yield Line(text, number, letters[0].x0, letters[-1].x1, page.height - base, size, page.height)


class _Pages(PDFPageAggregator):
    """Counts characters as they are drawn, since one page can hold any number."""

    characters = unmapped = 0

    def render_char(self, *arguments: Any, **options: Any) -> float:
        self.characters += 1
        check_length(self.characters)
        return super().render_char(*arguments, **options)

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        self.unmapped += 1
        return super().handle_undefined_char(font, cid)


class _BoundedParser(PDFParser):
    """pdfminer sets no limit on what a stream unpacks to, so its streams are swapped for ones that do."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.unpacked = 0

    def push(self, *entries: Any) -> None:
        bounded = [
            (at, _BoundedStream(item, self) if type(item) is pdftypes.PDFStream else item) for at, item in entries
        ]
        super().push(*bounded)


class _BoundedStream(pdftypes.PDFStream):
    def __init__(self, stream: pdftypes.PDFStream, parser: _BoundedParser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self.parser = parser

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for name, _ in self.get_filters():
            data = _unpacked(name, data)
            check_size(self.parser.unpacked + len(data), MAX_MARKUP_BYTES, _TOO_LARGE)
        self.parser.unpacked += len(data)
        check_size(self.parser.unpacked, MAX_MARKUP_BYTES, _TOO_LARGE)
        super().decode()


def _unpacked(name: Any, data: bytes) -> bytes:
    """One filter's output, cut off just past the limit."""
    if name in pdftypes.LITERALS_FLATE_DECODE:
        # Without its header the stream's checksum is not tested, which some writers get wrong.
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(data[2:], MAX_MARKUP_BYTES + 1)
    if name in pdftypes.LITERALS_LZW_DECODE:
        output = bytearray()
        for piece in LZWDecoder(io.BytesIO(data)).run():
            output += piece
            check_size(len(output), MAX_MARKUP_BYTES, _TOO_LARGE)
        return bytes(output)
    if name in pdftypes.LITERALS_RUNLENGTH_DECODE:
        check_size(64 * len(data), MAX_MARKUP_BYTES, _TOO_LARGE)
        return rldecode(data)
    if name in pdftypes.LITERALS_ASCII85_DECODE:
        return ascii85decode(data)
    return asciihexdecode(data) if name in pdftypes.LITERALS_ASCIIHEX_DECODE else data
