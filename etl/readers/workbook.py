"""Excel workbooks. Each visible sheet is read as the CSV file that it would be saved as."""

import csv
import io
import re
import zipfile
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import names_full_text, plays, roles_among
from themeflow.etl.readers.delimited import split_table
from themeflow.etl.readers.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_size
from themeflow.etl.readers.reader import Content
from themeflow.etl.readers.rows import read_table
from themeflow.progress import notice
from themeflow.types import Article

_FILLED_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
_BYTES_A_CELL = 32


def read(content: Content) -> list[Article]:
    _check_unpacked_size(content.data)
    book, tables = CalamineWorkbook.from_filelike(io.BytesIO(content.data)), {}
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            text = _as_csv(book.get_sheet_by_name(sheet.name, load_merged_cells=False))
            if rows := split_table(text, partial(roles_among, columns=content.columns)):
                tables[sheet.name] = rows
    if not tables:
        raise UnusableFileError("no rows under a header that names the columns, one of them text")
    # A sheet of notes may have a "description", which yields to the full text on another.
    texts = [name for name, own in tables.items() if any(plays(n, "text", content.columns) for n in own[0].cells)]
    full = [name for name in texts if any(map(names_full_text, tables[name][0].cells))]
    chosen = (texts if content.columns.text else full or texts) or [max(tables, key=lambda n: len(tables[n]))]
    articles = read_table([row for name in chosen for row in tables[name]], content)
    if others := [repr(name) for name in tables if name not in chosen]:
        notice(f"{content.source}: left out the sheets that have no column of articles: {', '.join(others)}.")
    return articles


def _as_csv(sheet: CalamineSheet) -> str:
    text = io.StringIO()
    text.write("sep=,\n")
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in sheet.to_python():
        writer.writerow(str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row)
        check_size(text.tell(), MAX_UNPACKED_BYTES, "too large when unpacked")
    return text.getvalue()


def _check_unpacked_size(data: bytes) -> None:
    """The library holds a sheet as a rectangle, so one stray cell far from the others counts with all between."""
    size = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES, "too large when unpacked")
        for member in archive.infolist():
            width = height = 0
            with archive.open(member) as stream:
                while chunk := stream.read(MEGABYTE):
                    for letters, row in _FILLED_CELL.findall(chunk) if "worksheets/" in member.filename else ():
                        column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
                        width, height = max(width, column), max(height, int(row))
            size += width * height * _BYTES_A_CELL
    check_size(size, MAX_UNPACKED_BYTES, "too large when unpacked, with the empty cells between the filled ones")
