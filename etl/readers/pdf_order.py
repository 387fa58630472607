"""The columns of a PDF's page in the order of reading. A layout program draws them in the order they were made."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

_LEAST_CHARS = 20
_MOST_COLUMNS = 50  # a page with more is a table or a directory


class Line(NamedTuple):
    """Measures are in points, and `base` is the distance from the top of the page."""

    text: str
    page: int
    left: float
    right: float
    base: float
    size: float
    page_height: float


def in_reading_order(page: list[Line]) -> list[Line]:
    """Put a column before those beside it on the right, and those below it. All else stays as it was drawn."""
    blocks = [[line] for line in page[:1]]  # runs of lines of one size, each drawn just under the last
    for last, line in pairwise(page):
        under = 0 < line.base - last.base < 4 * last.size and abs(line.left - last.left) < 4 * last.size
        if not under or abs(line.size - last.size) > 0.05 * last.size:
            blocks.append([])
        blocks[-1].append(line)
    slots = [i for i, block in enumerate(blocks) if block[1:] and any(len(one.text) > _LEAST_CHARS for one in block)]
    if len(slots) > _MOST_COLUMNS:
        return page
    waiting = {slot: {other for other in slots if _precedes(blocks[other], blocks[slot])} for slot in slots}
    moved = {}
    for slot in slots:
        first = min(waiting, key=lambda one: not waiting[one].isdisjoint(waiting))
        moved[slot] = blocks[first]
        del waiting[first]
    return [line for slot, block in enumerate(blocks) for line in moved.get(slot, block)]


def _precedes(a: list[Line], b: list[Line]) -> bool:
    """Only columns of one type and width are one text. A sidebar or a caption says nothing of the order."""
    left, b_left = (min(line.left for line in block) for block in (a, b))
    right, b_right = (max(line.right for line in block) for block in (a, b))
    size, b_size = (median(line.size for line in block) for block in (a, b))
    if abs(size - b_size) > 0.05 * size or abs((b_right - b_left) - (right - left)) > 0.2 * (right - left):
        return False
    if abs(left - b_left) < size:
        return a[-1].base < b[0].base
    return right <= b_left and a[0].base <= b[-1].base and b[0].base <= a[-1].base
