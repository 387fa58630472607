"""CSV and TSV, as spreadsheets and databases save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, product
from typing import Any, NamedTuple

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import Row, distinct, roles_among
from themeflow.etl.readers.limits import MAX_FILE_BYTES
from themeflow.etl.readers.reader import Content, Reader
from themeflow.etl.readers.rows import read_table
from themeflow.types import Article

_DELIMITERS = ",\t;|"
_NO_DELIMITER = "\x1f"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]+', re.IGNORECASE)
_NAME = re.compile(r"(?:\S+(?: \S+){0,4})?(?<![a-z]{3}[.!])")
_IDENTIFIER = re.compile(r"(?:[^\W\d][\w.-]*)?")
_HEAD_LINES, _HEAD_CHARS, _SAMPLE_ROWS = 30, 100_000, 20

Roles = Callable[[list[str]], set[str]]


class _Header(NamedTuple):
    names: list[str]
    delimiter: str
    end: int  # the number of lines up to the first row of data
    roles: set[str]
    padded: bool


def accepts(content: Content) -> bool:
    """Under any other name than .csv or .tsv, it takes a header and rows that fit it. Prose has neither."""
    if content.is_named(".csv", ".tsv", ".tab", ".psv") or _DECLARED.match(content.text):
        return True
    lines = _lines(content.text[:_HEAD_CHARS])
    header = _find_header(lines, _DELIMITERS, partial(roles_among, columns=content.columns))
    if header is None:
        return False
    named = "text" in header.roles
    if len(header.names) == 1:
        quoted = lines[1:] and lines[1].startswith('"')
        return named and not content.name and header.end == 1 and bool(header.names[0].islower() or quoted)
    clear, telling = named and not header.padded, len(header.roles) > 1
    technical = header.end == 1 and all(map(_IDENTIFIER.fullmatch, header.names))
    if not (clear or (technical and (telling or not header.padded or (named and lines[0].islower())))):
        return False
    rows = list(islice(_rows(_lines(content.text), header), _SAMPLE_ROWS))
    fitting = sum(len(row.cells) == len(header.names) for row in rows)
    return fitting > 0 and (fitting == len(rows) or (clear and (telling or 2 * fitting >= len(rows))))


def read(content: Content) -> list[Article]:
    rows = split_table(content.text, partial(roles_among, columns=content.columns))
    if rows is None:
        raise UnusableFileError("no header: a row above the articles must name the columns, one of them text")
    rows = [Row({name: _unescaped(str(cell)) for name, cell in row.cells.items()}, row.fault) for row in rows]
    articles = read_table(rows, content)
    articles[-1] = replace(articles[-1], open_ended=not content.text.endswith(("\n", "\r")))
    return articles


def split_table(text: str, roles: Roles) -> list[Row] | None:
    """The rows under the header, which is the line in whose names `roles` finds the most."""
    declared = _DECLARED.match(text)
    lines = _lines("\n" + text[declared.end() :] if declared else text)
    header = _find_header(lines, declared[1] if declared else _DELIMITERS, roles)
    return header and list(_rows(lines, header))


def _lines(text: str) -> list[str]:
    csv.field_size_limit(MAX_FILE_BYTES)
    return io.StringIO(text, newline="").readlines()


def _find_header(lines: Sequence[str], delimiters: str, roles_in: Roles) -> _Header | None:
    """The line of short names that names the most roles. A title or notes may stand above it."""
    found = []
    for start, line in enumerate(lines[:_HEAD_LINES]):
        for delimiter in [mark for mark in delimiters if mark in line and mark != '"'] or [_NO_DELIMITER]:
            reader = csv.reader(lines[start : start + 9], delimiter=delimiter, skipinitialspace=True)
            names = [" ".join(cell.split()) for cell in next(reader, [])]
            # A description in one cell does not undo a header that names several roles.
            short, named = all(map(_NAME.fullmatch, names)), sum(map(bool, names))
            roles = roles_in([name for name in names if len(name) < 100]) if short or len(names) > 2 else set()
            # "Articles" or "Story" alone on a line may be a title, and a wider row below it the header.
            merit = ("text" in roles and named > 1, bool(roles) or named > 1, min(len(roles), named), named)
            if named and (len(roles) > 2 or short):
                header = _Header(names, delimiter, start + reader.line_num, roles, f"{delimiter} " in line)
                found.append(((*merit, "text" in map(str.lower, names), -start), header))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _rows(lines: Sequence[str], header: _Header) -> Iterator[Row]:
    """After a row that cannot be split, reading goes on at the next line whose delimiters are not those of prose."""
    names, width, mark = distinct(header.names), len(header.names), header.delimiter
    start, number, lost, in_sheet = header.end, 0, False, header.end
    while start < len(lines):
        (cells, end), in_sheet = _record(lines, start, header), in_sheet + 1
        text = "".join(lines[start:end]) if lost else ""
        tight = header.padded or text.count(mark) - text.count(f"{mark} ") >= width - 1
        if lost and not (tight and len(cells or ()) == width):
            end = start + 1
        elif cells is None:
            number, lost = number + 1, True
            yield Row({}, f"a quotation mark is unclosed or not doubled (line {start + 1})")
        elif any(map(str.strip, cells)) and [" ".join(cell.split()) for cell in cells] != header.names:
            number, lost = number + 1, False
            if len(cells) == width + 1 and cells[0] == str(number) and lines[start].startswith(f'"{number}"'):
                cells = cells[1:]  # R numbers its rows in a column that the header leaves out
            if any(map(str.strip, cells[width:])) or _splits_prose(cells, lines[start], header):
                yield Row({}, f"a cell holds the delimiter, and needs quotation marks (line {start + 1})")
            else:
                yield Row(dict(zip(names, cells, strict=False)), in_sheet=in_sheet)
        start = end


def _record(lines: Sequence[str], start: int, header: _Header) -> tuple[list[str] | None, int]:
    """The cells of the row that starts at a line, and where the next one starts."""
    # Databases escape quotation marks with a backslash, TSV often has no quoting at all, and people pad cells.
    styles: list[dict[str, Any]] = [{}, {"escapechar": "\\"}]
    styles += [{"quoting": csv.QUOTE_NONE}] if header.delimiter in ("\t", _NO_DELIMITER) else []
    padding = re.compile(rf'" +(?={re.escape(header.delimiter)}|\r?$)')
    for trim, style in product((False, True), styles):
        following = (padding.sub('"', lines[i]) if trim else lines[i] for i in range(start, len(lines)))
        reader = csv.reader(following, delimiter=header.delimiter, strict=True, skipinitialspace=True, **style)
        with suppress(csv.Error):
            if len(cells := next(reader)) == len(header.names) or not (style or trim):
                return cells, start + reader.line_num
    return None, start + 1


def _splits_prose(cells: Sequence[str], line: str, header: _Header) -> bool:
    """Whether a comma in an unquoted sentence has pushed the rest of it into the next column."""
    pairs = pairwise(cells) if header.delimiter in ",;" and not header.padded else ()
    phrases = ((left, right) for left, right in pairs if " " in left.strip() and " " in right.strip())
    return any(right[0].islower() and f"{left}{header.delimiter} {right}" in line for left, right in phrases)


def _unescaped(cell: str) -> str:
    """An export that keeps each row on one line spells its line breaks out."""
    return re.sub(r"(?:\\r)?\\n", "\n", cell) if "\n" not in cell and re.search(r'[.!?"”](?:\\r)?\\n', cell) else cell


READER = Reader("csv", accepts=accepts, read=read)
