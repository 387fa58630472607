"""The columns of a PDF's page in the order of reading. A layout program draws them in the order they were made."""

from dataclasses import dataclass
from itertools import chain
from statistics import median

_LEAST_LINES = 2
_LEAST_CHARS = 20
_MOST_COLUMNS = 50  # a page with more is a table or a directory


@dataclass(frozen=True)
class Line:
    """Measures are in points, and `base` is the distance from the top of the page."""

    text: str
    page: int
    left: float
    right: float
    base: float
    size: float
    page_height: float


@dataclass(frozen=True)
class _Column:
    slot: int
    left: float
    right: float
    top: float
    bottom: float
    size: float

    def precedes(self, other: "_Column") -> bool:
        """Only columns of one type and width are one text. A sidebar or a caption says nothing of the order."""
        width = self.right - self.left
        if abs(self.size - other.size) > 0.05 * self.size or abs(other.right - other.left - width) > 0.2 * width:
            return False
        if abs(self.left - other.left) < self.size:
            return self.bottom < other.top
        return self.right <= other.left and self.top <= other.bottom and other.top <= self.bottom


def in_reading_order(page: list[Line]) -> list[Line]:
    """Put a column before those beside it on the right, and those below it. All else stays as it was drawn."""
    blocks = _blocks(page)
    waiting = [_column(slot, block) for slot, block in enumerate(blocks) if _is_column(block)]
    if len(waiting) > _MOST_COLUMNS:
        return page
    ordered = list(blocks)
    for slot in [column.slot for column in waiting]:
        first = next((one for one in waiting if not any(other.precedes(one) for other in waiting)), waiting[0])
        waiting.remove(first)
        ordered[slot] = blocks[first.slot]
    return list(chain.from_iterable(ordered))


def _blocks(page: list[Line]) -> list[list[Line]]:
    """Runs of lines of one size, each drawn just under the last."""
    blocks = [[line] for line in page[:1]]
    for line in page[1:]:
        last = blocks[-1][-1]
        under = 0 < line.base - last.base < 4 * last.size and abs(line.left - last.left) < 4 * last.size
        if not under or abs(line.size - last.size) > 0.05 * last.size:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _is_column(block: list[Line]) -> bool:
    return len(block) >= _LEAST_LINES and max(len(line.text) for line in block) > _LEAST_CHARS


def _column(slot: int, block: list[Line]) -> _Column:
    left, right = min(line.left for line in block), max(line.right for line in block)
    return _Column(slot, left, right, block[0].base, block[-1].base, median(line.size for line in block))
