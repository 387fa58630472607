"""From the rows of any table to articles. A row that gives none is reported, and the others go on."""

import html
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from themeflow.errors import UnusableFileError
from themeflow.etl.language.foreign import is_foreign
from themeflow.etl.parse.clean import normalize, unwrap
from themeflow.etl.readers import excerpts, plain
from themeflow.etl.readers.columns import Row, find_columns, is_empty
from themeflow.etl.readers.date_column import read_dates
from themeflow.etl.readers.dates import date_in_name
from themeflow.etl.readers.documents import MARKDOWN, PAGE
from themeflow.etl.readers.limits import check_length
from themeflow.etl.readers.reader import Content
from themeflow.progress import notice
from themeflow.types import Article

_MARKUP = re.compile(r"(?i)<(?:p|br|/(?:p|div|span|a|b|i|em|strong|h\d|li|article|body))\s*/?>|<(?:p|img)\s+\w+=")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_LISTED = 5


class PartlyRead(list[Article]):
    """The articles of a file, with the reason why some of its rows or pages gave no text."""

    def __init__(self, articles: Iterable[Article], reason: str) -> None:
        super().__init__(articles)
        self.reason = reason


def usable(articles: list[Article], faults: Mapping[int, str]) -> list[Article]:
    """The articles that are English prose. The others are reported, with the `faults` of rows that gave none."""
    kept, causes = [], dict(faults)
    for article in articles:
        check_length(len(article.text))
        if (worded := any(map(str.isalpha, article.text))) and not is_foreign(article.text):
            kept.append(article)
        else:
            causes[article.row or 0] = "not English" if worded else "no article text"
    parts = [f"{_rows(rows)}: {cause}" for cause, rows in _by_cause(causes).items()]
    reason = "; ".join(parts[:_LISTED]) + ("; and others" if len(parts) > _LISTED else "")
    if not kept:
        raise UnusableFileError(causes.get(0) or reason or "no article text")
    return PartlyRead(kept, f"{len(causes)} of {len(articles) + len(faults)} rows: {reason}") if causes else articles


def read_table(rows: Sequence[Row], content: Content) -> list[Article]:
    if not rows:
        raise UnusableFileError("no rows")
    faults = {number: row.fault for number, row in enumerate(rows, 1) if row.fault}
    roles = find_columns(rows, content.columns) if len(faults) < len(rows) else {"date": []}
    if unsure := ", ".join(map(repr, roles.get("unsure", ()))):
        notice(f"{content.source}: no column is known to hold the day of publication; --date-column may name {unsure}.")
    stamps = {number: cell for number, row in enumerate(rows, 1) if (cell := _cell(row, roles["date"])) is not None}
    dates = read_dates(stamps, content.columns.date_order)
    for cause, numbers in _by_cause({n: date for n, date in dates.items() if isinstance(date, str)}).items():
        column, example = roles["date"][0], str(stamps[numbers[0]])[:40]
        notice(f"{content.source}: {column!r} gives no date in {_rows(numbers)}, such as {example!r}: {cause}.")
    # The date in the name of an export is the day on which it was saved.
    found, named = [], date_in_name(content.name) if len(rows) == 1 else None
    known = {number: date for number, date in dates.items() if not isinstance(date, str)}
    for number, row in ((number, row) for number, row in enumerate(rows, 1) if not row.fault):
        try:
            article = _article(row, roles, content.source)
            found.append(replace(article, row=number, date=known.get(number) or article.date or named))
        except UnusableFileError as error:
            faults[number] = str(error)
    return usable(found, faults)


def _article(row: Row, roles: Mapping[str, Sequence[str]], source: str) -> Article:
    text, summary = (_text(_cell(row, roles[role])) for role in ("text", "summary"))
    if cut := excerpts.CUT.search(text[-30:]):
        text = excerpts.whole_sentences(_without_markup(text.removesuffix(cut[0])), _without_markup(summary))
    article = _read_cell(text, source)
    title, url, outlet, author, id = (_label(_cell(row, roles[r])) for r in ("title", "url", "outlet", "author", "id"))
    title = _unescaped(re.sub(r"</?(?:b|i|em|strong|span)>", "", title)).removesuffix(f" - {outlet}")
    own = {name for role in ("text", "title", "date", "url", "outlet", "author") for name in roles[role]}
    return replace(
        article,
        title=unwrap(normalize(title).split("\n")) or article.title,
        url=url or article.url,
        collection=next(filter(None, (_label(row.cells.get(name)) for name in roles["collection"])), None),  # even "NA"
        given_id=id or None,
        outlet=outlet or article.outlet,
        author=author or article.author,
        fields={_text(n): t for n, cell in row.cells.items() if n.strip() and n not in own and (t := _field(cell))},
    )


def _cell(row: Row, names: Sequence[str]) -> object:
    return next((cell for name in names if not is_empty(cell := row.cells.get(name))), None)


def _text(cell: object) -> str:
    """A cell's characters. A list is one of paragraphs. JSON can spell half a character, which could not be stored."""
    if isinstance(cell, list | tuple):
        return "\n\n".join(_text(part.get("text") if isinstance(part, dict) else part) for part in cell)
    cell = Content("", cell).text if isinstance(cell, bytes) else cell
    return cell.encode(errors="replace").decode() if isinstance(cell, str) else ""


def _label(cell: object) -> str:
    if isinstance(cell, list | tuple):
        return ", ".join(filter(None, (_label(part.get("name") if isinstance(part, dict) else part) for part in cell)))
    return _field(cell).removesuffix(".0") if isinstance(cell, int | float) else " ".join(_text(cell).split())


def _field(cell: object) -> str:
    if isinstance(cell, bool | list | tuple):
        return _text(json.dumps(cell, ensure_ascii=False, default=str))
    return "" if isinstance(cell, bytes) or (is_empty(cell) and not isinstance(cell, str)) else _text(str(cell)).strip()


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)


def _without_markup(text: str) -> str:
    if not _MARKUP.search(text):
        return _unescaped(text)
    from themeflow.etl.readers.markup import fragment_paragraphs

    has_blocks = re.search(r"(?i)<(?:p|div)[\s>]", text)
    return "\n\n".join(fragment_paragraphs(text if has_blocks else re.sub(r"\n\s*\n", "<p>", text)))


def _read_cell(text: str, source: str) -> Article:
    """The article that a file with this text would give."""
    if not (page := re.search(r"(?i)<(?:html|body)[\s>]", text)) and not (text := _without_markup(text)).strip():
        raise UnusableFileError("no text")
    content = Content(source, text.encode("utf-8-sig"))
    check_length(0 if page else len(text))
    return (PAGE if page else MARKDOWN if MARKDOWN.accepts(content) else plain.READER).read(content)[0]


def _by_cause(causes: Mapping[int, str]) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    for number, cause in sorted(causes.items()):
        rows.setdefault(cause, []).append(number)
    return rows


def _rows(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - _LISTED} more" if len(numbers) > _LISTED else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_LISTED]))}{more}"
