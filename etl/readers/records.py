"""JSON and JSON Lines: records, wherever an export or an API has put them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import Row, names_full_text, plays, roles_among
from themeflow.etl.readers.limits import MAX_NESTING, refuse_nesting
from themeflow.etl.readers.reader import Content, Reader
from themeflow.etl.readers.rows import read_table
from themeflow.types import Article, Columns

_LINES_SUFFIXES = (".jsonl", ".ndjson", ".jsonlines")
_OPENING = re.compile(r'[\s[]*+\{\s*(?:"[^"\n]*"\s*:|\})|\s*\[\s*(?:\]\s*\Z|"(?:[^"\\]|\\.)*+"\s*(?:,\s*"|\]\s*\Z))')
_LISTS = {"articles", "data", "docs", "documents", "entries", "hits", "items", "news", "posts", "records", "results"}
_STRINGS = re.compile(r'(?:"(?:[^"\\\n]|\\.)*+"\r?(?:\n|\Z))++')
_SPACE = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder(strict=False)


def accepts(content: Content) -> bool:
    piped = content.source.startswith("stdin:") and _STRINGS.fullmatch(content.text)
    return bool(piped or content.is_named(".json", *_LINES_SUFFIXES) or _OPENING.match(content.text))


def read(content: Content) -> list[Article]:
    try:
        values = _values(content.text)
    except UnusableFileError:
        one_value = re.match(r"\s*(?:\[|\{\s*\n)", content.text) or not re.search(r"(?m)^\{.*\}\s*$", content.text)
        if one_value and not content.is_named(*_LINES_SUFFIXES):
            raise
        values = list(_line_by_line(content.text.split("\n")))
    records = (record for value in values for record in _records(value, content.columns, alone=len(values) == 1))
    return read_table(record_rows(records, content.columns), content)


def record_rows(records: Iterable[object], columns: Columns) -> list[Row]:
    """Nested fields are named as in source.name, and a string is a text."""
    return [
        Row(dict(flatten(record if isinstance(record, Mapping) else {columns.text or "text": record})))
        if isinstance(record, Mapping | str)
        else Row({}, str(record) if isinstance(record, Exception) else "not an object or a string")
        for record in records
    ]


def flatten(fields: Mapping[Any, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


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
        values.append(value)
    level = values
    for _ in range(MAX_NESTING + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return values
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
        return [record for item in value for record in _records(item, columns, False)]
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
    if alone and not found:  # under other keys, as lists or as one record for each id
        groups = [*lists.values(), list(value.values())]
        found = [items for items in groups if any(_has_text(item, columns) for item in items)]
        found = found or [items for items in lists.values() if isinstance(items[0], dict)][:1]
    found = [items for items in found if any(_has_text(item, columns) for item in items)] or found
    return [record for items in found for record in items] or [value]


def _has_text(record: object, columns: Columns) -> bool:
    named = flatten(record) if isinstance(record, dict) else ()
    cells = (cell for name, cell in named if (plays(name, "text", columns) if columns.text else names_full_text(name)))
    return any(str in map(type, c) if isinstance(c, list) else isinstance(c, str) and " " in c for c in cells)


def _from_columns(value: dict[str, Any], columns: Columns) -> list[object]:
    """The rows of a frame that was saved column by column, as pandas does."""
    if isinstance(names := value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        return [dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row for row in rows]
    keyed = {name: dict(enumerate(cells)) if isinstance(cells, list) else cells for name, cells in value.items()}
    texts = next((cells for name, cells in keyed.items() if plays(name, "text", columns)), None)
    if not isinstance(texts, dict) or any(not str(n).isdigit() or isinstance(texts[n], dict | list) for n in texts):
        return []
    aligned = all(isinstance(cells, dict) and cells.keys() == texts.keys() for cells in keyed.values())
    return [{name: cells[key] for name, cells in keyed.items()} for key in texts] if aligned else []


READER = Reader("json", accepts=accepts, read=read)
