"""JSON and JSON Lines: records, wherever an export or an API has put them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import Row, Table, names_full_text, plays, roles_among
from themeflow.etl.readers.limits import MAX_NESTING, refuse_nesting
from themeflow.etl.readers.reader import Content, Reader
from themeflow.etl.readers.rows import read_table
from themeflow.types import Article, Columns

_LINES_SUFFIXES = {".jsonl", ".ndjson", ".jsonlines"}
_OPENING = re.compile(
    r'\s*(?:\[\s*)*\{\s*(?:"[^"\n]*"\s*:|\})|\s*\[\s*(?:\]\s*\Z|"(?:[^"\\]|\\.)*+"\s*(?:,\s*"|\]\s*\Z))'
)
_LISTS = {"articles", "data", "docs", "documents", "entries", "hits", "items", "news", "posts", "records", "results"}
_STRINGS = re.compile(r'(?:"(?:[^"\\\n]|\\.)*+"\r?(?:\n|\Z))++')
_SPACE = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)


def accepts(content: Content) -> bool:
    if content.source.startswith("stdin:") and _STRINGS.fullmatch(content.text):
        return True
    return _suffix(content) in {".json", *_LINES_SUFFIXES} or bool(_OPENING.match(content.text))


def read(content: Content) -> list[Article]:
    try:
        values = _values(content.text)
    except UnusableFileError:
        lines = content.text.split("\n")
        first = content.text.lstrip().partition("\n")[0].strip()
        whole_lines = any(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
        if _suffix(content) not in _LINES_SUFFIXES and (first.startswith("[") or first == "{" or not whole_lines):
            raise
        values = list(_line_by_line(lines))
    records = (record for value in values for record in _records(value, content.columns, alone=len(values) == 1))
    return read_table(record_table(records, content.columns), content)


def record_table(records: Iterable[object], columns: Columns) -> Table:
    """A column for each field of any record. Nested fields are named as in source.name."""
    places: dict[str, int] = {}
    rows = []
    for number, record in enumerate(records, 1):
        fields = {columns.text or "text": record} if isinstance(record, str) else record
        if isinstance(fields, Mapping):
            rows.append(Row(number, {places.setdefault(name, len(places)): cell for name, cell in flatten(fields)}))
        else:
            rows.append(Row(number, {}, str(record) if isinstance(record, Exception) else "not an object or a string"))
    return Table(list(places), rows)


def flatten(fields: Mapping[Any, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _suffix(content: Content) -> str:
    return PurePath(content.name).suffix.lower()


def _values(text: str, line: int = 1) -> list[object]:
    """The values that follow one another in a text: one in JSON, many in JSON Lines or the output of jq."""
    values, end = [], 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, space.end())
        except RecursionError:
            refuse_nesting()
        except ValueError as error:
            place = line + getattr(error, "lineno", 1) - 1
            cause = getattr(error, "msg", "a number is too long").removesuffix(" at").removesuffix(" starting")
            raise UnusableFileError(f"not valid JSON: {cause} (line {place})") from error
        _check_nesting(value)
        values.append(value)
    return values


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return
        level = [child for item in nested for child in (item.values() if isinstance(item, dict) else item)]
    refuse_nesting()


def _line_by_line(lines: Iterable[str]) -> Iterator[object]:
    """Each line's values, or its error."""
    for number, line in enumerate(lines, 1):
        try:
            yield from _values(line, number)
        except UnusableFileError as error:
            yield error


def _records(value: object, columns: Columns, alone: bool) -> list[object]:
    """The articles in one value. Among many values, a list of comments must not pass for one of articles."""
    if isinstance(value, list):
        if value and all(isinstance(row, list) for row in value) and roles_among(list(map(str, value[0])), columns):
            return [dict(zip(map(str, value[0]), row, strict=False)) for row in value[1:]]
        return [record for item in value for record in ([item] if _is_leaf(item) else _records(item, columns, False))]
    if not isinstance(value, dict):
        return [value]
    if alone and (rows := _from_columns(value, columns)):
        return rows
    if isinstance(texts := value.get("texts"), list):
        return texts
    if _has_text(value, columns):
        return [value]
    lists = {name: items for name, items in flatten(value) if isinstance(items, list) and items}
    found = [items for name, items in lists.items() if name.rpartition(".")[2].lower() in _LISTS]
    if alone and not found:
        # Under other keys, as lists or as one record for each id.
        groups = [*lists.values(), list(value.values())]
        found = [items for items in groups if any(_has_text(item, columns) for item in items)]
        found = found or [items for items in lists.values() if isinstance(items[0], dict)][:1]
    found = [items for items in found if any(_has_text(item, columns) for item in items)] or found
    return [record for items in found for record in items] or [value]


def _is_leaf(item: object) -> bool:
    return not isinstance(item, dict | list)


def _has_text(record: object, columns: Columns) -> bool:
    return isinstance(record, dict) and any(
        (plays(name, "text", columns) if columns.text else names_full_text(name))
        and (
            (isinstance(cell, str) and " " in cell)
            or (isinstance(cell, list) and any(isinstance(part, str) for part in cell))
        )
        for name, cell in flatten(record)
    )


def _from_columns(value: dict[str, Any], columns: Columns) -> list[object]:
    """The rows of a frame that was saved column by column, as pandas does."""
    if isinstance(names := value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        return [dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row for row in rows]
    keyed = {name: dict(enumerate(cells)) if isinstance(cells, list) else cells for name, cells in value.items()}
    texts = next((cells for name, cells in keyed.items() if plays(name, "text", columns)), None)
    if not isinstance(texts, dict) or not all(str(key).isdigit() and _is_leaf(cell) for key, cell in texts.items()):
        return []
    if not all(isinstance(cells, dict) and cells.keys() == texts.keys() for cells in keyed.values()):
        return []
    return [{name: cells[key] for name, cells in keyed.items()} for key in texts]


READER = Reader("json", accepts=accepts, read=read)
