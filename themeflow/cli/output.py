"""Printing results: text as UTF-8, and frames as tables, CSV or JSON."""

import csv
import errno
import io
import json
import math
import os
import re
import shutil
import stat
import sys
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from themeflow.cli.files import is_stream, write_file
from themeflow.cli.options import TableFormat
from themeflow.progress import inert, one_line, printable
from themeflow.types import fingerprint

if TYPE_CHECKING:
    import polars as pl

_LONGEST_NAME, _SHORTENED_NAME = 255, 100  # in bytes
# In a table, a column is never wrapped narrower than this, nor a word broken that is no longer than this.
_NARROWEST, _LONGEST_WORD, _GAP = 12, 28, 3


def encode(text: str) -> bytes:
    """UTF-8 whatever the locale, so that a scheduled job gives the same bytes as a terminal."""
    return text.encode(errors="backslashreplace")


def emit(content: str | bytes, file: Path | None = None) -> None:
    data = encode(content) if isinstance(content, str) else content
    if file is None:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "Standard output is closed")
        sys.stdout.flush()
        rest = memoryview(data)
        while rest:  # under PYTHONUNBUFFERED, a write may take only a part
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.buffer.flush()
    else:
        write_file(file, data)


def make_durable(file: Path | None) -> None:
    """Wait until what `emit` wrote is on the disk. A network's file system may not report a full one sooner."""
    if file is None:
        with suppress(io.UnsupportedOperation):  # a program has put something else in its place
            if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
                os.fsync(sys.stdout.fileno())
    elif file.is_file():
        with file.open("ab") as written:
            os.fsync(written.fileno())


def emit_frame(frame: "pl.DataFrame", format: TableFormat, file: Path | None = None) -> None:
    """A CSV file gets a byte-order mark where Excel would misread it without one."""
    text = render_frame(frame, format, file)
    marked = format == TableFormat.CSV and file is not None and not is_stream(file) and not text.isascii()
    emit("\ufeff" * marked + text, file)


def file_name(name: str, suffix: str = "") -> str:
    """A name that stays inside its folder. It is percent-encoded, so two names never share one.

    One that is too long for a file is cut, and ends in "%~", which no other can hold, and a hash of the whole.
    """
    stem = re.sub(r"[%/\\\x00-\x1f\x7f]|^\.", lambda match: f"%{ord(match[0]):02X}", name)
    if len(os.fsencode(stem + suffix)) > _LONGEST_NAME:
        stem = f"{encode(stem)[:_SHORTENED_NAME].decode(errors='ignore')}%~{fingerprint(name)}"
    return stem + suffix


def render_frame(frame: "pl.DataFrame", format: TableFormat, file: Path | None = None) -> str:
    if format == TableFormat.JSON:
        return json.dumps(_plain(frame.to_dicts()), indent=2) + "\n"
    return _csv(frame) if format == TableFormat.CSV else _table(frame, None if file else _terminal_width())


def _plain(value: Any) -> Any:
    """A value in the types that JSON has."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)


def cell_text(value: Any) -> str:
    value = _plain(value)
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _csv(frame: "pl.DataFrame") -> str:
    def safe(value: Any) -> str:
        value = _plain(value)
        return inert(value) if isinstance(value, str) else printable(cell_text(value))

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(safe, row) for row in [frame.columns, *frame.iter_rows()])
    return text.getvalue()


def _table(frame: "pl.DataFrame", width: int | None) -> str:
    """Cells wrap to the `width`. Where that would break their words, each row is listed down the page instead."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    names = list(map(one_line, frame.columns))
    rows = [
        [f"{value:.6g}" if isinstance(value, float) else one_line(cell_text(value)) for value in row]
        for row in frame.iter_rows()
    ]
    columns = list(zip(names, *rows, strict=True))
    widths = [max(map(cell_len, column)) for column in columns]
    if width is not None:
        words = (max(map(cell_len, " ".join(column).split()), default=0) for column in columns)
        least = [
            min(whole, max(min(word, _LONGEST_WORD), _NARROWEST)) for whole, word in zip(widths, words, strict=True)
        ]
        room = width - _GAP * (len(names) - 1)
        while sum(widths) > room and (wide := [n for n, own in enumerate(widths) if own > least[n]]):
            widest = max(wide, key=widths.__getitem__)
            widths[widest] = min(widths[widest] - 1, max(room, least[widest]))
    if width is not None and rows and sum(widths) > room:
        table = Table.grid(padding=(0, 2))
        table.add_column(overflow="fold", max_width=max(width // 3, 1))
        table.add_column(overflow="fold")
        for number, row in enumerate(rows):
            for cells in [("", "")] * bool(number) + list(zip(names, row, strict=True)):
                table.add_row(*map(Text, cells))
    else:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for name, kind, own in zip(names, frame.dtypes, widths, strict=True):
            table.add_column(Text(name), justify="right" if kind.is_numeric() else "left", overflow="fold", width=own)
        for row in rows:
            table.add_row(*map(Text, row))
    console = Console(width=width or 100_000, height=1, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def _terminal_width() -> int | None:
    """None for a pipe or a file, where a row stays one line, unless `COLUMNS` asks for a width."""
    asked = os.environ.get("COLUMNS", "").isdecimal()
    return shutil.get_terminal_size().columns if asked or sys.stdout.isatty() else None
