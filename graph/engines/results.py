"""Makes the two engines' results alike."""

import datetime
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import polars as pl

from themeflow.errors import UsageError
from themeflow.graph import schema
from themeflow.graph.engines.statement import Statement


@dataclass
class Subgraph:
    """The nodes and edges met in a result, by the engine's own ids, which mean nothing outside one transaction."""

    nodes: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    edges: dict[str, tuple[str, str, str, dict[str, Any]]] = field(default_factory=dict)

    def node(self, id: str, label: str, properties: dict[str, Any]) -> dict[str, Any]:
        """Record a node, and give the value that stands for it in a row."""
        self.nodes[id] = (label, properties)
        return {"label": label, "properties": properties}

    def edge(self, id: str, source: str, target: str, type: str, properties: dict[str, Any]) -> dict[str, Any]:
        """Record an edge, and give the value that stands for it in a row."""
        # When a pattern allows several types, Ladybug widens a property that is a float in any of them.
        for declared in schema.EDGES[type].properties if type in schema.EDGES else ():
            value = properties.get(declared.name)
            if declared.kind == "INT64" and isinstance(value, float) and value.is_integer():
                properties[declared.name] = int(value)
        self.edges[id] = (source, target, type, properties)
        return {"type": type, "properties": properties}


def rows_frame(
    names: Sequence[str], rows: Sequence[Sequence[Any]], native: Callable[[Any], Any] = lambda value: value
) -> pl.DataFrame:
    """The rows of one of our own statements. `native` turns an engine's own kinds of value into Python's."""

    def column(name: str, values: tuple[Any, ...]) -> pl.Series:
        # Polars takes a list column's type from its first values, and an empty list has none to give.
        sample = next((value for value in values if value is not None and value != []), None)
        if isinstance(sample, str | int | float):
            return pl.Series(name, values, strict=False)
        if isinstance(sample, list) and isinstance(sample[0], str):
            return pl.Series(name, values, dtype=pl.List(pl.String))
        return pl.Series(name, list(map(native, values)), strict=False)

    return pl.DataFrame(list(map(column, names, zip(*rows, strict=True) if rows else [()] * len(names))))


def uniform_types(frame: pl.DataFrame, statement: Statement) -> pl.DataFrame:
    """Widen numbers, and type the columns that hold no value from the declaration, as Neo4j sends no types."""
    columns = []
    for column in frame:
        values = column.explode() if column.dtype == pl.List else column
        if values.null_count() < values.len():
            columns.append(column.cast(_widened(column.dtype)))
        else:
            unknown = pl.List(pl.Null) if column.null_count() < column.len() else pl.Null()
            columns.append(pl.Series(column.name, column.to_list(), _declared(column.name, statement.code) or unknown))
    return pl.DataFrame(columns)


def _widened(dtype: Any) -> Any:
    if isinstance(dtype, pl.List):
        return pl.List(_widened(dtype.inner))
    if dtype.is_integer() or (isinstance(dtype, pl.Decimal) and not dtype.scale):
        return pl.Int64
    return pl.Float64 if dtype.is_float() else dtype


def _declared(column: str, code: str) -> pl.DataType | None:
    """The type of a column that is returned as `variable.property AS column`."""
    returned = re.findall(rf"(?:RETURN|DISTINCT|,) ?(\w+)\.(\w+) AS (?:{re.escape(column)})\b", code, re.IGNORECASE)
    if not returned:
        return None
    variable, name = returned[-1]
    labels = re.findall(rf"[(\[]{variable} ?: ?(\w+)", code)
    owners: list[schema.Node | schema.Edge] = [*schema.NODES.values(), *schema.EDGES.values()]
    properties = [p for owner in owners if not labels or owner.name in labels for p in owner.properties]
    kinds = {p.kind for p in (*schema.COMMON_PROPERTIES, *properties) if p.name == name}
    return schema.DTYPES[kinds.pop()] if len(kinds) == 1 else None


def plain(value: Any, convert: Callable[[Any], Any]) -> Any:
    """A value that JSON can hold. `convert` turns an engine's own objects into Python's, at every depth."""
    value = convert(value)
    match value:
        case None | bool() | int() | str():
            return value
        case float():
            return value if math.isfinite(value) else None
        case Decimal():
            return int(value) if value.as_tuple().exponent == 0 else float(value)
        case Mapping():
            return {str(key): plain(value[key], convert) for key in sorted(value, key=str)}
        case list() | tuple():
            return [plain(item, convert) for item in value]
        case datetime.date() | datetime.time():
            return value.isoformat()
        case datetime.timedelta():
            return f"P{value.days}DT{value.seconds + value.microseconds / 1e6:.12g}S"
        case bytes() | bytearray():
            return value.hex()
    return str(value)


def plain_frame(names: list[str], rows: list[list[Any]]) -> pl.DataFrame:
    if len(set(names)) < len(names):
        raise UsageError("Two of the query's columns have the same name: rename one with AS.")
    return pl.DataFrame([_exact_column(name, [row[place] for row in rows]) for place, name in enumerate(names)])


def _exact_column(name: str, values: list[Any]) -> pl.Series:
    """A typed column where one holds the values unchanged; Cypher also allows mixtures, which stay objects."""
    shapes = {type(value) for value in values if value is not None}
    if len(shapes) <= 1 or shapes == {int, float}:
        with suppress(TypeError, ValueError, OverflowError, pl.exceptions.PolarsError):
            column = pl.Series(name, values, pl.Float64 if float in shapes else None)
            if column.to_list() == values:
                return column
    return pl.Series(name, values, dtype=pl.Object)
