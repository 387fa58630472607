"""Copies all that is live in one Ladybug file into an empty one, where nothing that was deleted leaves a trace.

Ladybug's own EXPORT DATABASE refuses tables and types that its CREATE accepts, so the columns travel as Arrow.
"""

import re
from collections import Counter
from typing import cast

import ladybug

from themeflow.graph.engines.base import query_text
from themeflow.graph.engines.embedded_tables import Table, declared_kinds, literal, read_tables, rows

_AS_TEXT = re.compile(r"\b(U?INT128|UNION|JSON|INTERVAL)\b")  # Arrow would not bring these back
_BATCH_ROWS = 100_000


def copy_graph(old: ladybug.Connection, new: ladybug.Connection) -> None:
    """`old` must be expendable, since a sequence tells its next value only by giving it up."""
    tables = read_tables(old)
    serials = {
        f"{t.name}_{column}_serial" for t in tables.values() for column in t.kinds if t.kinds[column] == "SERIAL"
    }
    following = {}
    for name, _, _, step, least, most, cycle in rows(old, "CALL show_sequences() RETURN *"):
        following[name] = rows(old, f"RETURN nextval({literal(name)})")[0][0]
        if name not in serials:
            limits = f"MINVALUE {least} MAXVALUE {most} {'CYCLE' if cycle else 'NO CYCLE'}"
            rows(new, f"CREATE SEQUENCE `{name}` START {following[name]} INCREMENT {step} {limits}")
    for _, definition in rows(old, "CALL show_macros() RETURN *"):
        rows(new, definition)
    ordered = sorted(tables.values(), key=lambda table: table.key is None)
    for table in ordered:
        _create(new, table)
    for *_, definition in rows(old, "CALL show_indexes() RETURN *"):
        if definition:
            rows(new, definition)
    for name in serials:
        if following.get(name):
            _advance(new, name, following[name])
    for table in ordered:
        for ends in table.parts:
            _copy_rows(old, new, tables, table, ends)


def reading(tables: dict[str, Table], table: Table, ends: tuple[str, str] | None) -> tuple[str, list[tuple[str, str]]]:
    """The MATCH of a table's rows, and an expression and a type for each value in one. An edge's ends come first."""
    values = [(f"row.`{column}`", kind) for column, kind in table.kinds.items()]
    if ends is None:
        return f"MATCH (row:`{table.name}`)", values
    keys = [
        (f"{variable}.`{tables[end].key}`", tables[end].kinds[str(tables[end].key)])
        for variable, end in zip(("source", "target"), ends, strict=True)
    ]
    return f"MATCH (source:`{ends[0]}`)-[row:`{table.name}`]->(target:`{ends[1]}`)", keys + values


def _create(new: ladybug.Connection, table: Table) -> None:
    parts = [f"FROM `{source}` TO `{target}`" for source, target in table.ends]
    for column, kind in table.kinds.items():
        default = table.defaults[column]
        parts.append(f"`{column}` {kind}" + ("" if default in ("", "NULL") else f" DEFAULT {default}"))
    if table.key:
        parts.append(f"PRIMARY KEY (`{table.key}`)")
    rows(new, f"CREATE {'NODE' if table.key else 'REL'} TABLE `{table.name}` ({', '.join(parts)})")
    if table.comment:
        rows(new, f"COMMENT ON TABLE `{table.name}` IS {literal(table.comment)}")


def _advance(new: ladybug.Connection, sequence: str, times: int) -> None:
    """No statement sets a sequence, and only a column's default draws from one for every row."""
    drawn = f"drawn INT64 DEFAULT nextval({literal(sequence)})"
    rows(new, f"CREATE NODE TABLE themeflow_counter (i INT64 PRIMARY KEY, {drawn})")
    rows(new, "UNWIND range(1, $times) AS i CREATE (:themeflow_counter {i: i})", times=times)
    rows(new, "DROP TABLE themeflow_counter")


def _copy_rows(
    old: ladybug.Connection,
    new: ladybug.Connection,
    tables: dict[str, Table],
    table: Table,
    ends: tuple[str, str] | None,
) -> None:
    match, values = reading(tables, table, ends)
    sent = [f"CAST({value} AS STRING)" if _AS_TEXT.search(kind) else value for value, kind in values]
    with cast(ladybug.QueryResult, old.execute(f"{match} RETURN {_listed(sent)}")) as result:
        frame = result.get_as_arrow(_BATCH_ROWS)
    if frame.num_rows:
        rows(new, copy_statement(table.name, list(table.kinds), ends), frame=frame)
    # A user's columns can be of any type, so nothing is taken on trust.
    ours = {f"row.`{column}`" for column in declared_kinds(table.name)}
    own = [f"CAST({value} AS STRING)" for value, _ in values if value not in ours]
    check = f"{match} RETURN {_listed(own) if table.kinds.keys() - declared_kinds(table.name).keys() else 'count(*)'}"
    if Counter(map(tuple, rows(old, check))) != Counter(map(tuple, rows(new, check))):
        raise RuntimeError(f"the table {table.name} holds a value that cannot be copied exactly")


def copy_statement(table: str, columns: list[str], ends: tuple[str, str] | None) -> str:
    options = f"(from={literal(ends[0])}, to={literal(ends[1])})" if ends else ""
    return query_text("embedded/copy", table=table, columns=", ".join(f"`{name}`" for name in columns), ends=options)


def _listed(values: list[str]) -> str:
    return ", ".join(f"{value} AS value{place}" for place, value in enumerate(values))
