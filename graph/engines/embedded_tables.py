"""The tables of a Ladybug file, the user's among them, and how to bring ours into line with the declaration."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, cast

import ladybug

from themeflow.graph import schema
from themeflow.graph.engines.base import query_text
from themeflow.progress import notice

# Ceilings, not allocations. Ladybug's own are 8 TB of address space and most of the machine's memory.
_SMALLEST_FILE_LIMIT = 1 << 33
_BUFFER_BYTES = 1 << 30
_INDEXED = ("Sentence", "Theme")  # the large tables that a summary's queries start from


@dataclass(frozen=True)
class Table:
    name: str
    comment: str
    kinds: dict[str, str]  # by column
    defaults: dict[str, str]
    key: str | None  # a table of edges has none
    ends: list[tuple[str, str]]  # and a table of nodes has none of these

    @property
    def parts(self) -> list[tuple[str, str] | None]:
        """Edges are read and written one pair of ends at a time, and nodes all at once."""
        return [None] if self.key else [*self.ends]


def open_file(path: Path | None, *, read_only: bool, room: int = 0) -> ladybug.Database:
    """`room` is the size that a new file is expected to reach."""
    size = max(room, path.stat().st_size if path and path.exists() else 0)
    return ladybug.Database(
        path and cast(str, os.fsencode(path)),  # as bytes, since a path need not be UTF-8
        read_only=read_only,
        buffer_pool_size=max(_BUFFER_BYTES, size),
        max_db_size=max(_SMALLEST_FILE_LIMIT, 4 << size.bit_length()),  # it must be a power of two
    )


def rows(connection: ladybug.Connection, text: str, **params: Any) -> list[Any]:
    with cast(ladybug.QueryResult, connection.execute(text, params)) as result:
        return result.get_all()


def literal(text: str) -> str:
    """For the statements about tables, which take no parameters."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def read_tables(connection: ladybug.Connection) -> dict[str, Table]:
    """In the order of their creation, so nodes come before the edges between them."""
    tables = {}
    for _, name, kind, _, comment in sorted(rows(connection, "CALL show_tables() RETURN *")):
        columns = rows(connection, f"CALL table_info({literal(name)}) RETURN *")
        ends = rows(connection, f"CALL show_connection({literal(name)}) RETURN *") if kind == "REL" else []
        tables[name] = Table(
            name,
            comment,
            kinds={column[1]: column[2] for column in columns},
            defaults={column[1]: column[3] for column in columns},
            key=next((column[1] for column in columns if column[4] is True), None),
            ends=[(pair[0], pair[1]) for pair in ends],
        )
    return tables


def declared_kinds(name: str) -> dict[str, str]:
    """The columns that we declare for a table, which are none if it is the user's."""
    if name in schema.NODES:
        properties = (*schema.COMMON_PROPERTIES, *schema.NODES[name].properties)
    else:
        properties = schema.EDGES[name].properties if name in schema.EDGES else ()
    # Ladybug reports a BOOLEAN column as BOOL.
    return {p.name: p.kind.replace("BOOLEAN", "BOOL") for p in properties}


def fits(tables: dict[str, Table]) -> bool:
    """Whether all that we declare is there. What a user has added does not matter."""
    return all(
        name in tables and _serves(tables[name], name) and declared_kinds(name).items() <= tables[name].kinds.items()
        for name in (*schema.NODES, *schema.EDGES)
    ) and all((edge.source, edge.target) in tables[edge.name].ends for edge in schema.EDGES.values())


def make_fit(connection: ladybug.Connection) -> None:
    """Add what the declaration has and the file lacks. Nothing is dropped: what is in the way gets another name."""
    tables = read_tables(connection)
    by_folded_name = {name.lower(): table for name, table in tables.items()}  # Ladybug ignores case
    for name in (*schema.NODES, *schema.EDGES):
        table = by_folded_name.get(name.lower())
        if table and not _serves(table, name):
            other = _free_name(table.name, by_folded_name)
            rows(connection, f"ALTER TABLE `{table.name}` RENAME TO `{other}`")
            notice(f"The graph's table {table.name} is now {other}, since themeflow needs its name.")
            table = None
        for statement in _alterations(table) if table else _creation(name):
            rows(connection, statement)
    for edge in schema.EDGES.values():
        rows(connection, f"ALTER TABLE `{edge.name}` ADD IF NOT EXISTS FROM `{edge.source}` TO `{edge.target}`")


def create_tables(connection: ladybug.Connection) -> None:
    creations = (statement for name in (*schema.NODES, *schema.EDGES) for statement in _creation(name))
    for statement in ("BEGIN TRANSACTION", *creations, "COMMIT"):
        rows(connection, statement)


def _serves(table: Table, name: str) -> bool:
    key = "key" if name in schema.NODES else None
    return table.name == name and table.key == key and (key is None or table.kinds[key] == "STRING")


def _creation(name: str) -> Iterator[str]:
    columns = [f"`{column}` {kind}" for column, kind in declared_kinds(name).items()]
    if edge := schema.EDGES.get(name):
        listed = "".join(f", {column}" for column in columns)
        yield query_text("embedded/create_edges", type=name, columns=listed, source=edge.source, target=edge.target)
    else:
        yield query_text("embedded/create_nodes", label=name, columns=", ".join(columns))
        if name in _INDEXED:
            yield query_text("embedded/create_index", label=name)


def _alterations(table: Table) -> Iterator[str]:
    present = {column.lower(): column for column in table.kinds}
    for column, kind in declared_kinds(table.name).items():
        if table.kinds.get(column) == kind:
            continue
        if taken := present.get(column.lower()):
            other = _free_name(taken, present)
            yield f"ALTER TABLE `{table.name}` RENAME `{taken}` TO `{other}`"
            notice(f"The graph's property {table.name}.{taken} is now {other}, since themeflow needs its name.")
        yield f"ALTER TABLE `{table.name}` ADD `{column}` {kind}"


def _free_name(name: str, taken: Container[str]) -> str:
    return next(f"{name}_{number}" for number in count(1) if f"{name}_{number}".lower() not in taken)
