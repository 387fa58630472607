"""CSV files that people edit in a spreadsheet, which may change their encoding, delimiter and letter case."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers.reader import Content
from themeflow.progress import printable


def spreadsheet_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _inert(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(cell)


def read_columns(path: Path, columns: Sequence[str]) -> dict[int, list[str]]:
    """The named columns of each row that is not blank, by the row's number in a spreadsheet."""
    try:
        text = Content(str(path), path.read_bytes()).text
        for delimiter in ",;\t":
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
            header = [name.strip().casefold() for name in next(rows, [])]
            if set(columns) <= set(header):
                break
        else:
            raise ThemeflowError(f"{path}: expected a CSV file whose first row names {', '.join(columns)}.")
        filled = {number: row for number, row in enumerate(rows, 2) if any(map(str.strip, row))}
    except (UnusableFileError, csv.Error) as error:
        raise ThemeflowError(f"{path} cannot be read as CSV: {error}") from error
    if repeated := [name for name in columns if header.count(name) > 1]:
        raise ThemeflowError(f"{path} has more than one {repeated[0]} column.")
    places = [header.index(name) for name in columns]
    return {number: [row[at].strip() if at < len(row) else "" for at in places] for number, row in filled.items()}
