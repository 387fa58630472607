"""The DuckDB schema and the pipeline's queries, as files.

`schema/*.sql` is the one declaration of every table. Each column stands on its own line, with its
meaning in a comment, so that frame types and the schema page can be read from the same text.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

_FOLDER = Path(__file__).parent
_ROWS_AT_ONCE = 20_000  # so that a large table is never held as Python's objects
_TABLE = re.compile(r"^CREATE TABLE IF NOT EXISTS (\w+) \($(.*?)^\);", re.MULTILINE | re.DOTALL)
_COLUMN = re.compile(r'^ +"?([a-z_0-9]+)"? +([A-Z]+)(\[\])?', re.MULTILINE)
_TYPES: dict[str, pl.DataType] = {
    "BIGINT": pl.Int64(),
    "BLOB": pl.Binary(),
    "BOOLEAN": pl.Boolean(),
    "DATE": pl.Date(),
    "DOUBLE": pl.Float64(),
    "FLOAT": pl.Float32(),
    "INTEGER": pl.Int32(),
    "MAP": pl.Map(pl.String, pl.String),
    "TIMESTAMP": pl.Datetime("us"),
    "VARCHAR": pl.String(),
}


@cache
def statement(name: str) -> str:
    """The text of `queries/<name>.sql`."""
    return (_FOLDER / "queries" / f"{name}.sql").read_text(encoding="utf-8")


def migration_script(format: int) -> str:
    """What turns a workspace of the format before into one of this."""
    return (_FOLDER / "migrations" / f"{format}.sql").read_text(encoding="utf-8")


@cache
def schema_script() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("schema/*.sql")))


@cache
def table_schemas() -> dict[str, dict[str, pl.DataType]]:
    """Every table's columns, in order, with their Polars types."""
    return {
        table: {name: pl.List(_TYPES[kind]) if many else _TYPES[kind] for name, kind, many in _COLUMN.findall(body)}
        for table, body in _TABLE.findall(schema_script())
    }


def table_frame(table: str, rows: Iterable[Sequence[Any]] = ()) -> pl.DataFrame:
    """A frame for a table, from rows in the table's column order."""
    return typed_frame(table_schemas()[table], rows)


def collection_frame(table: str, rows: Iterable[Sequence[Any]] = ()) -> pl.DataFrame:
    """A collection stage's frame for a table: like `table_frame`, but without the `collection` column."""
    schema = {name: kind for name, kind in table_schemas()[table].items() if name != "collection"}
    return typed_frame(schema, rows)


def typed_frame(schema: Mapping[str, pl.DataType], rows: Iterable[Sequence[Any]]) -> pl.DataFrame:
    """Built a column at a time, which Polars does faster than a row at a time."""
    parts: list[pl.DataFrame] = []
    left = iter(rows)
    while (some := list(islice(left, _ROWS_AT_ONCE))) or not parts:
        named = zip(schema.items(), list(zip(*some, strict=True)) or [()] * len(schema), strict=True)
        parts.append(pl.DataFrame({name: typed_column(values, kind) for (name, kind), values in named}))
    return parts[0] if len(parts) == 1 else pl.concat(parts)


def typed_column(values: Sequence[Any], kind: pl.DataType) -> pl.Series:
    """Polars reads lists of strings from JSON many times faster than from Python's own lists."""
    if kind != pl.List(pl.String):
        return pl.Series(values, dtype=kind)
    column: pl.Series = pl.Series([json.dumps(values, check_circular=False)]).str.json_decode(pl.List(kind)).item()
    return column
