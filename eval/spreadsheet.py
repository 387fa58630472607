"""CSV files that people edit in a spreadsheet, which may change their encoding, delimiter and letter case."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers.delimited import split_table
from themeflow.etl.readers.reader import Content
from themeflow.progress import inert


def spreadsheet_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def read_columns(path: Path, columns: Sequence[str]) -> dict[int, list[str]]:
    """The named columns of each row that is not blank, by the row's number in a spreadsheet."""
    try:
        text = Content(str(path), path.read_bytes()).text
    except UnusableFileError as error:
        raise ThemeflowError(f"{path} cannot be read as CSV: {error}") from error
    rows = split_table(text, lambda names: set(map(str.casefold, names)) & set(columns))
    if fault := next((row.fault for row in rows or () if row.fault), None):
        raise ThemeflowError(f"{path} cannot be read as CSV: {fault}")
    names = list(dict.fromkeys(name for row in rows or () for name in row.cells))
    header = [name.casefold().strip() for name in names]
    if rows is None or (rows and not set(columns) <= set(header)):
        raise ThemeflowError(f"{path}: expected a CSV file whose first row names {', '.join(columns)}.")
    if repeated := [name for name in columns if header.count(name) > 1]:
        raise ThemeflowError(f"{path} has more than one {repeated[0]} column.")
    return {row.in_sheet: [str(row.cells.get(names[header.index(own)], "")).strip() for own in columns] for row in rows}
