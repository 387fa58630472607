"""A statement's rows as a Polars frame. A column that Polars or Python cannot hold comes as DuckDB's text for it."""

from collections.abc import Iterator
from typing import Any

import duckdb
import polars as pl

_ALWAYS_TEXT = {"interval", "union", "bignum", "bit", "geometry", "variant", "type", "time with time zone"}
_YEARS = "isfinite({0}) AND year({0}) BETWEEN 1 AND 9999"
_DIGITS = "length(ltrim({0}::VARCHAR, '-')) <= 38"
# The types of which only some values can be held, and the test for those.
_FITS = {
    **dict.fromkeys(("date", "timestamp", "timestamp_s", "timestamp_ms"), _YEARS),
    **dict.fromkeys(("timestamp_ns", "timestamptz_ns"), "NOT ends_with({0}::VARCHAR, 'infinity')"),
    **dict.fromkeys(("time", "time_ns"), "NOT starts_with({0}::VARCHAR, '24')"),
    **dict.fromkeys(("hugeint", "uhugeint"), _DIGITS),
    # A day is spared at each end, for the time zone.
    "timestamp with time zone": "{0} BETWEEN '0001-01-02 00:00:00+00' AND '9999-12-31 00:00:00+00'",
}
_NESTED = {"list", "array", "struct", "tuple", "map"}


def to_frame(result: duckdb.DuckDBPyRelation | None) -> pl.DataFrame:
    """The statement runs once, as it may change things: a doubtful column is fetched in both forms."""
    if result is None:
        return pl.DataFrame()
    columns, extras, doubtful = [], [], []
    for place, (name, kind) in enumerate(zip(result.columns, result.types, strict=True)):
        value = f"#{place + 1}"
        text = f"{value}::VARCHAR"
        if _always_text(kind):
            value = text
        elif tests := list(_tests(value, kind)):
            extras += [text, f"coalesce({' AND '.join(tests)}, true)"]
            doubtful.append(place)
        columns.append((value, name))
    if not doubtful and not any(map(_always_text, result.types)):
        whole: pl.DataFrame = result.pl()
        return whole
    columns += [(value, f"themeflow extra {number}") for number, value in enumerate(extras)]
    series = result.select(*(duckdb.SQLExpression(value).alias(name) for value, name in columns)).pl().get_columns()
    own, spare = series[: len(result.columns)], series[len(result.columns) :]
    for place, texts, fitting in zip(doubtful, spare[::2], spare[1::2], strict=True):
        if not fitting.all():
            own[place] = texts.alias(own[place].name)
    return pl.DataFrame(own)


def _parts(kind: Any) -> list[Any]:
    """The types directly inside a type."""
    if kind.id not in _NESTED:
        return []
    return [part for _, part in kind.children[: 1 if kind.id == "array" else None]]


def _always_text(kind: Any) -> bool:
    parts = _parts(kind)
    unhashable = kind.id == "map" and parts[0].id in _NESTED
    return kind.id in _ALWAYS_TEXT or unhashable or any(map(_always_text, parts))


def _tests(value: str, kind: Any, depth: int = 0) -> Iterator[str]:
    """Conditions in SQL, of which one is false if the value, or one inside it, cannot be held."""
    if kind.id in _FITS:
        yield _FITS[kind.id].format(value)
    for place, part in enumerate(_parts(kind)):
        if kind.id in ("struct", "tuple"):
            yield from _tests(f"struct_extract_at({value}, {place + 1})", part, depth)
            continue
        items = f"{('map_keys', 'map_values')[place]}({value})" if kind.id == "map" else value
        for test in _tests(f"item{depth}", part, depth + 1):
            yield f"list_bool_and(list_transform({items}, lambda item{depth}: {test}))"
