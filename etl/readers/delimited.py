"""CSV and TSV, as spreadsheets and databases save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise, product
from pathlib import PurePath
from typing import Any

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import Row, Table, roles_among
from themeflow.etl.readers.limits import MAX_FILE_BYTES
from themeflow.etl.readers.reader import Content, Reader
from themeflow.etl.readers.rows import read_table
from themeflow.types import Article

_SUFFIXES = {".csv", ".tsv", ".tab", ".psv"}
_DELIMITERS = ",\t;|"
_NO_DELIMITER = "\x1f"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]+', re.IGNORECASE)
_NAME = re.compile(r"(?:\S+(?: \S+){0,4})?(?<![a-z]{3}[.!])")
_IDENTIFIER = re.compile(r"(?:[^\W\d][\w.-]*)?")
_ESCAPED_BREAK = re.compile(r"(?:\\r)?\\n")
_HEAD_LINES = 30
_HEAD_CHARS = 100_000
_SAMPLE_ROWS = 20

Roles = Callable[[list[str]], set[str]]


@dataclass(frozen=True)
class _Header:
    """`end` is the number of lines up to the first row of data."""

    names: list[str]
    delimiter: str
    end: int
    roles: set[str]
    padded: bool


def accepts(content: Content) -> bool:
    """Under any other name than .csv or .tsv, it takes a header and rows that fit it. Prose has neither."""
    if PurePath(content.name).suffix.lower() in _SUFFIXES or _DECLARED.match(content.text):
        return True
    lines = _lines(content.text[:_HEAD_CHARS])
    header = _find_header(lines, _DELIMITERS, partial(roles_among, columns=content.columns))
    if header is None:
        return False
    named = "text" in header.roles
    if len(header.names) == 1:
        quoted = lines[1:] and lines[1].startswith('"')
        return named and not content.name and header.end == 1 and bool(header.names[0].islower() or quoted)
    if header.padded or not named:
        if header.end > 1 or not all(map(_IDENTIFIER.fullmatch, header.names)):
            return False
        if header.padded and len(header.roles) < 2 and not (named and lines[0].islower()):
            return False
    rows = list(islice(_rows(_lines(content.text), header), _SAMPLE_ROWS))
    fitting = sum(len(row.cells) == len(header.names) for row in rows)
    if named and not header.padded:
        return fitting > 0 and (len(header.roles) > 1 or 2 * fitting >= len(rows))
    return 0 < fitting == len(rows)


def read(content: Content) -> list[Article]:
    table = split_table(content.text, partial(roles_among, columns=content.columns))
    if table is None:
        raise UnusableFileError("no header: a row above the articles must name the columns, one of them text")
    rows = [
        replace(row, cells={at: _with_line_breaks(str(cell)) for at, cell in row.cells.items()}) for row in table.rows
    ]
    articles = read_table(Table(table.header, rows), content)
    if not content.text.endswith(("\n", "\r")):
        articles[-1] = replace(articles[-1], open_ended=True)
    return articles


def split_table(text: str, roles: Roles) -> Table | None:
    """The rows under the header, which is the line in whose names `roles` finds the most."""
    declared = _DECLARED.match(text)
    lines = _lines(text)
    if declared:
        lines[0] = "\n"
    header = _find_header(lines, declared[1] if declared else _DELIMITERS, roles)
    return None if header is None else Table(header.names, list(_rows(lines, header)))


def _lines(text: str) -> list[str]:
    csv.field_size_limit(MAX_FILE_BYTES)
    return io.StringIO(text, newline="").readlines()


def _find_header(lines: Sequence[str], delimiters: str, roles_in: Roles) -> _Header | None:
    """The line of short names that names the most roles. A title or notes may stand above it."""
    found = []
    for end, line in enumerate(lines[:_HEAD_LINES], 1):
        for delimiter in [mark for mark in delimiters if mark in line and mark != '"'] or [_NO_DELIMITER]:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = [" ".join(cell.split()) for cell in cells]
            # A description in one cell does not undo a header that names several roles.
            short = all(map(_NAME.fullmatch, names))
            roles = roles_in([name for name in names if len(name) < 100]) if short or len(names) > 2 else set()
            if any(names) and (len(roles) > 2 or short):
                found.append(_Header(names, delimiter, end, roles, f"{delimiter} " in line))
    return max(found, key=_merit, default=None)


def _merit(header: _Header) -> tuple[bool, bool, int, int, bool]:
    named = sum(map(bool, header.names))
    # "Articles" or "Story" alone on a line may be a title, and a wider row below it the header.
    plainest = "text" in map(str.lower, header.names)
    roles = min(len(header.roles), named)
    return "text" in header.roles and named > 1, roles > 0 or named > 1, roles, named, plainest


def _rows(lines: Sequence[str], header: _Header) -> Iterator[Row]:
    """After a row that cannot be split, reading goes on at the next line that starts a whole row."""
    width, start, number, lost = len(header.names), header.end, 0, False
    in_sheet = header.end
    while start < len(lines):
        cells, end = _record(lines, start, header)
        in_sheet += 1
        if lost and not (cells and len(cells) == width and _is_tight(lines[start:end], header)):
            start += 1
            continue
        lost = cells is None
        if cells is None:
            number += 1
            yield Row(number, {}, f"a quotation mark is unclosed or not doubled (line {start + 1})")
        elif any(map(str.strip, cells)) and [" ".join(cell.split()) for cell in cells] != header.names:
            number += 1
            if len(cells) == width + 1 and cells[0] == str(number) and lines[start].startswith(f'"{number}"'):
                cells = cells[1:]  # R numbers its rows in a column that the header leaves out
            if any(map(str.strip, cells[width:])) or _splits_prose(cells, lines[start], header):
                yield Row(number, {}, f"a cell holds the delimiter, and needs quotation marks (line {start + 1})")
            else:
                yield Row(number, dict(enumerate(cells[:width])), in_sheet=in_sheet)
        start = end


def _record(lines: Sequence[str], start: int, header: _Header) -> tuple[list[str] | None, int]:
    """The cells of the row that starts at a line, and where the next one starts.

    Databases escape quotation marks with a backslash, TSV often has no quoting at all, and people pad cells.
    """
    styles: list[dict[str, Any]] = [{}, {"escapechar": "\\"}]
    if header.delimiter in ("\t", _NO_DELIMITER):
        styles.append({"quoting": csv.QUOTE_NONE})
    padding = re.compile(rf'" +(?={re.escape(header.delimiter)}|\r?$)')
    for trim, style in product((False, True), styles):
        following = (padding.sub('"', lines[i]) if trim else lines[i] for i in range(start, len(lines)))
        reader = csv.reader(following, delimiter=header.delimiter, strict=True, skipinitialspace=True, **style)
        try:
            cells = next(reader)
        except csv.Error:
            continue
        if not (style or trim) or len(cells) == len(header.names):
            return cells, start + reader.line_num
    return None, start + 1


def _is_tight(lines: Sequence[str], header: _Header) -> bool:
    """Whether the delimiters are a table's. In a line of prose, a space follows each."""
    text = "".join(lines)
    return header.padded or text.count(header.delimiter) - text.count(f"{header.delimiter} ") >= len(header.names) - 1


def _splits_prose(cells: Sequence[str], line: str, header: _Header) -> bool:
    """Whether a comma in an unquoted sentence has pushed the rest of it into the next column."""
    if header.padded or header.delimiter not in ",;":
        return False
    return any(
        " " in left.strip()
        and " " in right.strip()
        and right[0].islower()
        and f"{left}{header.delimiter} {right}" in line
        for left, right in pairwise(cells)
    )


def _with_line_breaks(cell: str) -> str:
    """An export that keeps each row on one line spells its line breaks out."""
    return _ESCAPED_BREAK.sub("\n", cell) if "\n" not in cell and re.search(r'[.!?"”](?:\\r)?\\n', cell) else cell


READER = Reader("csv", accepts=accepts, read=read)
