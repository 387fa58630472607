"""From the rows of any table to articles. A row that gives none is reported, and the others go on."""

import datetime
import html
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from themeflow.errors import UnusableFileError
from themeflow.etl.language.foreign import is_foreign
from themeflow.etl.parse.clean import normalize, unwrap
from themeflow.etl.readers import plain
from themeflow.etl.readers.columns import Row, Table, find_columns, id_columns, is_empty
from themeflow.etl.readers.date_column import read_dates
from themeflow.etl.readers.dates import date_in_name
from themeflow.etl.readers.documents import MARKDOWN, PAGE
from themeflow.etl.readers.limits import check_length
from themeflow.etl.readers.reader import Content
from themeflow.progress import notice
from themeflow.types import Article

_MARKUP = re.compile(
    r"<(?:p|br|/(?:p|div|span|a|b|i|em|strong|h\d|li|article|body))\s*/?>|<(?:p|img)\s+\w+=", re.IGNORECASE
)
_PAGE = re.compile(r"<(?:html|body)[\s>]", re.IGNORECASE)
_BLOCK = re.compile(r"<(?:p|div)[\s>]", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_LISTED = 5


class PartlyRead(list[Article]):
    """The articles of a file, with the reason why some of its rows or pages gave no text."""

    def __init__(self, articles: Iterable[Article], reason: str) -> None:
        super().__init__(articles)
        self.reason = reason


def read_table(table: Table, content: Content) -> list[Article]:
    if not table.rows:
        raise UnusableFileError("no rows")
    faults = defaultdict(list)
    for row in table.rows:
        if row.fault:
            faults[row.fault].append(row.number)
    if not (sound := [row for row in table.rows if not row.fault]):
        raise UnusableFileError(describe_faults(faults))
    places = find_columns(table, content.columns) | {"id": id_columns(table)}
    own = {place for role in ("text", "title", "date", "url", "outlet", "author") for place in places[role]}
    others = {place: name for place, name in enumerate(table.header) if name and place not in own}
    found = []
    for row in sound:
        try:
            found.append(_article(row, places, content.source, others))
        except UnusableFileError as error:
            faults[str(error)].append(row.number)
    if not found:
        raise UnusableFileError(describe_faults(faults))
    # The date in the name of an export is the day on which it was saved.
    named = date_in_name(content.name) if len(table.rows) == 1 else None
    dates = _dates(table, places["date"], content)
    articles = [replace(a, date=dates.get(a.row or 0) or a.date or named) for a in found]
    if not faults:
        return articles
    return PartlyRead(articles, f"{len(table.rows) - len(found)} of {len(table.rows)} rows: {describe_faults(faults)}")


def _article(row: Row, places: Mapping[str, Sequence[int]], source: str, others: Mapping[int, str]) -> Article:
    article = _read_cell(_text(_cell(row, places["text"])), source)
    if not any(map(str.isalpha, article.text)):
        raise UnusableFileError("no text")
    if is_foreign(article.text):
        raise UnusableFileError("not English")
    title = _unescaped(re.sub(r"</?(?:b|i|em|strong|span)>", "", _label(_cell(row, places["title"]))))
    # NA and None are fair names for a collection.
    names = (_label(row.cells.get(place)) for place in places["collection"])
    return replace(
        article,
        row=row.number,
        title=unwrap(normalize(title).split("\n")) or article.title,
        url=_label(_cell(row, places["url"])) or article.url,
        collection=next(filter(None, names), None),
        given_id=_label(_cell(row, places["id"])) or None,
        outlet=_label(_cell(row, places["outlet"])) or article.outlet,
        author=_label(_cell(row, places["author"])) or article.author,
        fields={
            _text(name): _text(str(row.cells[at])) for at, name in others.items() if not is_empty(row.cells.get(at))
        },
    )


def _cell(row: Row, places: Sequence[int]) -> object:
    return next((cell for place in places if not is_empty(cell := row.cells.get(place))), None)


def _text(cell: object) -> str:
    """A cell's characters. A list is one of paragraphs."""
    if isinstance(cell, list | tuple):
        return "\n\n".join(_text(part.get("text") if isinstance(part, dict) else part) for part in cell)
    if isinstance(cell, bytes):
        return Content("", cell).text
    # JSON can spell half a character, which could not be stored.
    return cell.encode(errors="replace").decode() if isinstance(cell, str) else ""


def _label(cell: object) -> str:
    if isinstance(cell, int | float):
        return "" if is_empty(cell) else str(cell).removesuffix(".0")
    return " ".join(_text(cell).split())


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)


def _read_cell(text: str, source: str) -> Article:
    """The article that a file with this text would give."""
    if _PAGE.search(text):
        return next(iter(PAGE.read(Content(source, text.encode("utf-8-sig")))))
    if _MARKUP.search(text):
        from themeflow.etl.readers.markup import fragment_paragraphs

        text = "\n\n".join(fragment_paragraphs(text if _BLOCK.search(text) else re.sub(r"\n\s*\n", "<p>", text)))
    else:
        text = _unescaped(text)
    check_length(len(text))
    if not text.strip():
        raise UnusableFileError("no text")
    content = Content(source, text.encode("utf-8-sig"))
    return next(iter((MARKDOWN if MARKDOWN.accepts(content) else plain.READER).read(content)))


def _dates(table: Table, places: Sequence[int], content: Content) -> dict[int, datetime.date]:
    cells = {row.number: cell for row in table.rows if (cell := _cell(row, places)) is not None}
    known, unknown = {}, defaultdict(list)
    for number, date in read_dates(cells, content.columns.date_order).items():
        if isinstance(date, str):
            unknown[date].append(number)
        else:
            known[number] = date
    for cause, numbers in unknown.items():
        column, example = table.header[places[0]], str(cells[numbers[0]])[:40]
        notice(f"{content.source}: {column!r} gives no date in {_rows(numbers)}, such as {example!r}: {cause}.")
    return known


def describe_faults(faults: Mapping[str, Sequence[int]]) -> str:
    parts = [f"{_rows(numbers)}: {fault}" for fault, numbers in sorted(faults.items(), key=lambda item: item[1][0])]
    return "; ".join(parts[:_LISTED]) + ("; and others" if len(parts) > _LISTED else "")


def _rows(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - _LISTED} more" if len(numbers) > _LISTED else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_LISTED]))}{more}"
