"""The lines of a PDF to paragraphs, without running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise
from statistics import multimode

from themeflow.etl.parse.clean import normalize, unwrap
from themeflow.etl.parse.sentences import breaks_between
from themeflow.etl.readers.hyphens import mend_words
from themeflow.etl.readers.pdf_order import Line, in_reading_order
from themeflow.etl.readers.plain import LIST_MARK

_PAGE_NUMBER = re.compile(r"[\W_]*(?:page |p\. ?)?\d{1,3}(?: ?(?:of|/) ?\d+)?[\W_]*(?<!\d\.)|[ivx]{1,4}", re.IGNORECASE)
_NUMBERED = re.compile(r"\bpage \d+(?: of \d+)?$|^page \d+\b|\| ?\d+$|^\d+ ?\|", re.IGNORECASE)
_EDGE_ROWS = 3
_MARGIN = 0.09
_HEADER_DEPTH = 40
_SMALL, _LARGE = 0.88, 1.12
_COLUMN_CHARS = 20


def pdf_paragraphs(lines: list[Line]) -> tuple[str | None, list[str]]:
    """The title, if larger type shows one, and the paragraphs."""
    size = max(multimode(round(line.size, 1) for line in lines for _ in line.text))
    steps = sorted(b.base - a.base for a, b in pairwise(lines) if b.base - a.base > size / 2 and _is_sized(b, size))
    leading = min(steps[len(steps) // 4] if steps else size * 1.2, size * 2.6)
    pages = [in_reading_order(_in_columns(list(page))) for _, page in groupby(lines, key=lambda line: line.page)]
    body = _without_furniture(pages, size, leading)
    # Captions and footnotes go last, or they would cut the sentence that runs past them.
    begun = next((i for i, line in enumerate(body) if _is_sized(line, size) and len(line.text) > 30), len(body))
    body[begun + 1 :] = sorted(body[begun + 1 :], key=lambda line: line.size < _SMALL * size)
    groups = _grouped(body, size, leading)
    # A single page has no other to show that its header repeats, but a title below it does.
    if len(groups) > 1 and groups[0][-1].base < _HEADER_DEPTH and groups[1][0].size > _LARGE * size:
        del groups[0]
    largest = max(groups[:4], key=lambda group: group[0].size, default=None)
    title = None
    if largest and largest[0].size > _LARGE * size and len(largest) < 5:
        groups.remove(largest)
        title = unwrap(normalize(line.text) for line in largest)
    text = "\n\n".join("\n".join(line.text for line in group) for group in groups)
    return title, [unwrap(part.split("\n")) for part in mend_words(text, typeset=True).split("\n\n")]


def _is_sized(line: Line, size: float) -> bool:
    return _SMALL * size <= line.size <= _LARGE * size


def _beside(a: Line, b: Line) -> bool:
    return a.page == b.page and abs(a.base - b.base) < a.size / 2 and b.left > a.left


def _in_columns(page: list[Line]) -> list[Line]:
    """Sort out two columns that were drawn row by row, and rejoin lines that wide spaces broke."""
    pairs = [(a, b) for a, b in pairwise(page) if _beside(a, b) and min(len(a.text), len(b.text)) > _COLUMN_CHARS]
    for start, count in Counter(round(b.left) for _, b in pairs).most_common(1):
        page = sorted(page, key=lambda line: count > 2 and line.left > start - 2)
    rows = page[:1]
    for line in page[1:]:
        if _beside(rows[-1], line):
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {line.text}", right=line.right)
        else:
            rows.append(line)
    return rows


def _without_furniture(pages: list[list[Line]], size: float, leading: float) -> list[Line]:
    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.base / 4)

    edges: list[Line] = []
    dropped: set[Line] = set()
    for page in pages:
        rows = sorted(page, key=lambda line: line.base)
        edges.extend({*rows[:_EDGE_ROWS], *rows[-_EDGE_ROWS:]})
        for line in {*rows[:2], *rows[-2:]}:
            gap = min((abs(other.base - line.base) for other in rows if abs(other.base - line.base) > 2), default=0)
            apart = gap > 1.3 * leading
            outside = not _MARGIN < line.base / line.page_height < 1 - _MARGIN
            numbered = _PAGE_NUMBER.fullmatch(line.text) or _NUMBERED.search(line.text)
            if (numbered and (apart or outside)) or (outside and apart and line.size < 0.95 * size):
                dropped.add(line)
    seen = Counter(name for name, _ in {(key(line), line.page) for line in edges})
    # Odd and even pages may have different headers.
    dropped.update(line for line in edges if seen[key(line)] >= max(2, len(pages) // 3))
    return [line for page in pages for line in page if line not in dropped]


def _grouped(lines: list[Line], size: float, leading: float) -> list[list[Line]]:
    reach = defaultdict[tuple[int, int], float](float)
    for line in lines:
        if _is_sized(line, size):
            reach[line.page, round(line.left / 30)] = max(reach[line.page, round(line.left / 30)], line.right)
    groups = [[line] for line in lines[:1]]
    for previous, line in pairwise(lines):
        margin = max(reach[previous.page, round(previous.left / 30) + step] for step in (-1, 0, 1))
        if _starts_paragraph(groups[-1], line, margin, leading * max(1, line.size / size)):
            groups.append([])
        groups[-1].append(line)
    return groups


def _starts_paragraph(group: list[Line], line: Line, margin: float, leading: float) -> bool:
    previous = group[-1]
    finished = breaks_between(previous.text, LIST_MARK.sub("", line.text))
    # A page that gave no text may hold the middle of a sentence, so the ends around it must not be joined.
    if not _is_sized(line, previous.size) or line.page > previous.page + 1:
        return True
    if line.text[0].islower():
        return False
    # At the foot of a page or column there is no gap to see, and a sentence seldom ends there by chance.
    if line.page != previous.page or line.base <= previous.base:
        return finished or (len(group) == 1 and previous.right - previous.left < (margin - previous.left) / 2)
    if line.base - previous.base > 1.2 * leading:
        return True
    if LIST_MARK.match(line.text) and (finished or previous.text.endswith(":") or LIST_MARK.match(group[0].text)):
        return True
    if finished and line.left > previous.left + line.size / 2 and not LIST_MARK.match(previous.text):
        return True
    # A line was ended on purpose if the next word would have fitted on it with room to spare.
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    short = previous.right + word - previous.left < 0.8 * (margin - previous.left)
    return short and (finished or len(group) == 1)
