"""Neo4j, through the official driver. The server may hold other data: every statement here names the workspace.

An element id holds only within its transaction, since Neo4j gives a deleted element's id to another.
"""

import datetime
import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import neo4j
import neo4j.graph
import neo4j.time
import polars as pl
from neo4j.exceptions import CypherSyntaxError, DriverError, Neo4jError

from themeflow.errors import QueryError, ThemeflowError
from themeflow.graph import schema
from themeflow.graph.engines.base import query_text
from themeflow.graph.engines.layers import Graph
from themeflow.graph.engines.neo4j_errors import describe
from themeflow.graph.engines.results import Subgraph, plain, rows_frame

BATCH_ROWS = 10_000
_CONNECT_SECONDS = 5
_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")

# With no handler, Python would print the driver's account of a failure above our one line.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def credentials_from_environment() -> tuple[str, str] | None:
    password = os.environ.get("NEO4J_PASSWORD")
    return (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None


class Neo4jGraph(Graph):
    """Nothing here uses the driver's retries: a failed load is repeated from its start by the next run."""

    engine = "neo4j"
    rows_a_load = 0  # the server loads while the workers parse
    _edge_id = "elementId(edge)"
    _errors = (Neo4jError, DriverError, OSError, ValueError, OverflowError)

    def __init__(
        self,
        address: str,
        credentials: tuple[str, str] | None,
        folder: Path,
        workspace_id: str,
        *,
        write: bool,
        database: str | None = None,
    ) -> None:
        super().__init__(folder, workspace_id, write=write)
        self._database = database
        self._transaction: neo4j.Transaction | None = None
        self._connect(address, credentials)

    def _connect(self, address: str, credentials: tuple[str, str] | None) -> None:
        self._address = address
        self._indexed = False
        with self._reporting():
            self._driver = neo4j.GraphDatabase.driver(
                address,
                auth=credentials,
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=2 * _CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                # One session, so that on a cluster each statement sees the ones before it.
                self._session = self._driver.session(
                    database=self._database, fetch_size=-1, disable_auto_commit_retries=True
                )
                # `verify_connectivity` would try the default database.
                self.database = self._session.run("RETURN 1").consume().database or ""
            except BaseException:
                self._driver.close()
                raise

    def close(self) -> None:
        with self._reporting():
            try:
                self._session.close()
            finally:
                self._driver.close()

    def leave(self) -> bool:
        self.vacate(self.collections())
        return not self.read("neo4j/own_data").is_empty()

    def _erase(self) -> None:
        """The files of a server at an address are not the workspace's, and no statement reaches them."""

    def _frame(self, text: str, params: dict[str, Any]) -> pl.DataFrame:
        with self._stoppable():
            result = (self._transaction or self._session).run(text, params)
            return rows_frame(result.keys(), [tuple(record) for record in result], _native)

    @contextmanager
    def _stable_ids(self, *, write: bool = False) -> Iterator[None]:
        with self._reporting(), self._in_transaction() as transaction:
            yield
            if write:
                transaction.commit()

    @contextmanager
    def _in_transaction(self) -> Iterator[neo4j.Transaction]:
        """The transaction that is open, or else a new one, which is rolled back unless it was committed."""
        if self._transaction:
            yield self._transaction
            return
        with closing(self._session.begin_transaction()) as self._transaction:
            try:
                yield self._transaction
            finally:
                self._transaction = None

    @contextmanager
    def _stoppable(self) -> Iterator[None]:
        """On Ctrl-C, hang up, which makes the server stop. Closing the session first would wait for the statement."""
        try:
            yield
        except (KeyboardInterrupt, SystemExit):
            self._driver.close()
            with suppress(*self._errors):
                self._session.close()
            raise

    def _user_rows(
        self, text: str, params: dict[str, Any], found: Subgraph, *, write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        if write:
            with self._stoppable():
                return _plain_rows(self._session.run(text, params), found)
        # READ_ACCESS is only routing. So the planner is asked what the statement does, and it is never committed.
        with self._in_transaction() as transaction, self._stoppable():
            words = text.split(maxsplit=1)
            body = words[-1] if words[0].upper() in ("EXPLAIN", "PROFILE") else text
            # SHOW and the few procedures that pass the statement's check count as administration ("s"), or as nothing.
            if self._query_type(transaction, body, params) in ("w", "rw"):
                raise ThemeflowError("The query would change the graph, which needs --write.")
            return _plain_rows(transaction.run(text, params), found)

    def _query_type(self, transaction: neo4j.Transaction, text: str, params: dict[str, Any]) -> str | None:
        """EXPLAIN gets a line of its own, so that an error can quote and number the user's lines as they were."""
        try:
            return transaction.run("EXPLAIN\n" + text, params).consume().query_type
        except CypherSyntaxError as error:
            message = _POSITION.sub(lambda at: f"(line {int(at[1]) - 1}, column {at[2]})", self._describe(error))
            raise QueryError(message) from error

    def _clear(
        self, collections: list[str], layers: Sequence[schema.Layer], *, keep: bool = True
    ) -> dict[str, list[str]]:
        self._require_writable()
        if not self._indexed:
            for label in schema.NODES:
                self._run(query_text("neo4j/create_index", label=label))
            self._indexed = True
        return super()._clear(collections, layers, keep=keep)

    def _held(self, label: str, collections: list[dict[str, str]]) -> list[str]:
        properties = [p.name for p in (*schema.COMMON_PROPERTIES, *schema.NODES[label].properties)]
        ends = {edge.name: [edge.source, edge.target] for edge in schema.EDGES.values()}
        text = query_text("neo4j/held_nodes", label=label)
        on_edges = {edge.name: [p.name for p in edge.properties] for edge in schema.EDGES.values()}
        found = self._run(text, collections=collections, properties=properties, ends=ends, edge_properties=on_edges)
        return found["key"].to_list()

    def _edge_is_held(self, edge: schema.Edge) -> str:
        return f"any(property IN keys(edge) WHERE NOT property IN {[p.name for p in edge.properties]})"

    def _delete_edges_by_id(self, edge: schema.Edge, collections: list[str], ids: list[str]) -> None:
        self._on_edges(edge, collections, "AND elementId(edge) IN $ids DELETE edge", ids=ids)

    def _refill_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None:
        rows = frame.select(edge="_edge", properties=pl.struct(p.name for p in edge.properties))
        for batch in rows.iter_slices(BATCH_ROWS):
            self._run(query_text("neo4j/refill_edges"), rows=batch.to_dicts())

    def _refill_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None:
        for batch in frame.iter_slices(BATCH_ROWS):
            rows = {row["key"]: row for row in batch.iter_rows(named=True)}
            collections = batch["collection"].unique().to_list()
            self._run(query_text("neo4j/refill_nodes", label=node.name), collections=collections, rows=rows)

    def _add_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None:
        properties = ", ".join(f"`{name}`: $columns[{place}][i]" for place, name in enumerate(frame.columns))
        text = query_text("neo4j/create_nodes", label=node.name, properties=properties)
        for batch in frame.iter_slices(BATCH_ROWS):
            self._run(text, columns=[column.to_list() for column in batch])

    def _add_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None:
        names = [p.name for p in edge.properties]
        properties = ", ".join(f"`{name}`: properties.`{name}`" for name in names)  # quicker than a SET afterwards
        slots = {"type": edge.name, "source": edge.source, "target": edge.target, "properties": properties}
        text = query_text("neo4j/create_edges", **slots)
        for batch in frame.iter_slices(BATCH_ROWS):
            places = {end: {key: at for at, key in enumerate(batch[end].unique())} for end in ("source", "target")}
            placed = batch.with_columns(pl.col(end).replace_strict(places[end]) for end in places)
            grouped = placed.group_by(["collection", *names], maintain_order=True).agg("source", "target")
            groups = [
                {"sources": row["source"], "targets": row["target"], "properties": {name: row[name] for name in names}}
                for row in grouped.iter_rows(named=True)
            ]
            collections = batch["collection"].unique().to_list()
            if self._run(text, collections=collections, places=places, groups=groups).item() < batch.height:
                raise ThemeflowError(f"Neo4j: a {edge.name} edge names a node that is not in the graph.")

    def _holds_other_data(self) -> bool:
        return not self._run(query_text("neo4j/other_data")).is_empty()

    def _describe(self, error: Exception) -> str:
        return describe(error, self._address)


def _native(value: Any) -> Any:
    if isinstance(value, list):
        return [_native(item) for item in value]
    return value.to_native() if isinstance(value, neo4j.time.Date | neo4j.time.DateTime | neo4j.time.Time) else value


def _plain_rows(result: neo4j.Result, found: Subgraph) -> tuple[list[str], list[list[Any]]]:
    names, rows = list(result.keys()), [plain(list(record), partial(_from_neo4j, found)) for record in result]
    summary = result.consume()
    if summary.plan and not summary.profile:
        return ["explain result"], [[summary.plan.get("args", {}).get("string-representation")]]
    return names, rows


def _from_neo4j(found: Subgraph, value: Any) -> Any:
    def properties(owner: neo4j.graph.Entity) -> Any:
        return plain(dict(owner), partial(_from_neo4j, found))

    match value:
        case neo4j.graph.Node():
            return found.node(value.element_id, ":".join(sorted(value.labels)), properties(value))
        case neo4j.graph.Relationship():
            source, target = (end.element_id for end in value.nodes if end is not None)
            return found.edge(value.element_id, source, target, value.type, properties(value))
        case neo4j.graph.Path():
            return {"nodes": value.nodes, "edges": value.relationships}
        case neo4j.time.Duration() if value.months:
            return value.iso_format()
        case neo4j.time.Duration():
            return datetime.timedelta(value.days, value.seconds, value.nanoseconds / 1000)
    return _native(value)
