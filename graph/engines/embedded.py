"""The default engine: Ladybug, in this process, on one file in the workspace."""

import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import ladybug
import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.graph import schema
from themeflow.graph.engines.base import query_text
from themeflow.graph.engines.embedded_copy import copy_statement
from themeflow.graph.engines.embedded_file import Condition, GraphFile
from themeflow.graph.engines.embedded_probe import UnreadableError, blames_file, sound_copy
from themeflow.graph.engines.embedded_tables import (
    Table,
    create_tables,
    declared_kinds,
    fits,
    make_fit,
    open_file,
    read_tables,
)
from themeflow.graph.engines.layers import Build, Graph, with_prefixes
from themeflow.graph.engines.results import Subgraph, plain, rows_frame
from themeflow.progress import notice

_SECONDS_A_DRAFT = 60  # each draft costs a copy of the file; a kill loses the loads since the last


class EmbeddedGraph(Graph):
    engine = "embedded"
    rows_a_load = 800_000  # each load rewrites the last part of every table that it adds to
    _edge_id = "CAST(id(edge) AS STRING)"
    _errors = (RuntimeError, OSError, IndexError, ValueError, MemoryError, OverflowError)  # as C++ exceptions arrive

    def __init__(self, folder: Path, workspace_id: str, *, write: bool) -> None:
        super().__init__(folder, workspace_id, write=write)
        storage = ladybug.Database.get_storage_version()
        self._file = GraphFile(folder.absolute(), f"{schema.schema_digest()} {storage} {workspace_id}")
        self._draft_begun: float | None = None
        self._draft_failed = False
        self._copies = ExitStack()  # a reader's copy of a doubtful file
        self._database: ladybug.Database | None = None
        with self._reporting():
            if write:
                self._file.discard_draft()
            if not (self._file.path.exists() and self._open_existing()):
                if write:
                    self._file.discard()  # a stamp or a log without its file
                self._connect(None, read_only=False)
                create_tables(self._connection)

    def _open_existing(self) -> bool:
        """Whether the file is now open. A reader changes no file, and finds a graph that needs repair empty."""
        try:
            if self._open_or_repair():
                return True
        except BaseException as error:
            self._draft_failed = True
            self.close()
            cause = (error.__cause__ or error) if isinstance(error, ThemeflowError) else error
            short_of_memory = isinstance(cause, MemoryError) or re.search("bad_alloc|Unable to allocate", str(cause))
            if short_of_memory and not isinstance(cause, UnreadableError):  # in the child, damage can ask for it
                raise
            if not isinstance(cause, self._errors) or not blames_file(cause, self._file.path):
                raise
            if self.writable:
                notice(
                    "The embedded graph cannot be read, and will be rebuilt. "
                    f"Any data of your own is in the old file, which is kept as {self._file.set_aside()}."
                )
        self.close()
        return False

    def _open_or_repair(self) -> bool:
        condition = self._file.condition(thorough=self.writable)
        if not self.writable and condition in (Condition.OUTDATED, Condition.DAMAGED):
            return False
        path = self._file.path
        if condition in (Condition.DOUBTFUL, Condition.DAMAGED):
            scratch = Path(self._copies.enter_context(self._file.scratch()))
            path = sound_copy(path, self._file.unread_logs(), scratch, afresh=condition is Condition.DAMAGED)
            if self.writable:
                path = path.replace(self._file.draft)
                self._draft_begun = time.monotonic()
        self._connect(path, read_only=self._draft_begun is None)
        intact = condition in (Condition.SOUND, Condition.DOUBTFUL) and fits(read_tables(self._connection))
        if intact and condition is Condition.DOUBTFUL:
            intact = self.read("embedded/foreign_builds", schema_digest=schema.schema_digest()).is_empty()
        if not self.writable:
            return intact
        if not intact:
            self._start_over()
            fault = "is damaged" if condition is Condition.DAMAGED else "does not fit this version or workspace"
            notice(f"The embedded graph {fault}, and will be rebuilt. Your own nodes, edges and properties are kept.")
        self._publish()
        return True

    def _start_over(self) -> None:
        """Leave the declared tables, and in them only what is the user's."""
        self._require_writable()
        make_fit(self._connection)
        for label in schema.NODES:
            if names := self._run(query_text("embedded/all_collections", label=label))["collection"].to_list():
                self._run(query_text("embedded/adopt_nodes", label=label), collections=with_prefixes(names))
        self.vacate(self.collections())

    def _publish(self) -> None:
        """Make the draft the graph, and go on reading it."""
        if self._draft_begun is not None:
            self.close()
            self._connect(self._file.path, read_only=True)

    def _require_writable(self) -> None:
        """Every change starts here, so this is where the draft begins."""
        super()._require_writable()
        if self._draft_begun is None:
            with self._reporting():
                self._disconnect()
                self._draft_begun, self._draft_failed = time.monotonic(), True
                self._file.begin_draft()
                self._connect(self._file.draft, read_only=False)
                if not self._file.path.exists():
                    create_tables(self._connection)
                self._draft_failed = False

    def load(self, layer: str, builds: Sequence[Build]) -> None:
        super().load(layer, builds)
        if self._draft_begun is not None and time.monotonic() - self._draft_begun > _SECONDS_A_DRAFT:
            self.close()
            self._require_writable()

    def _erase(self) -> None:
        drafting = self._draft_begun is not None
        if not drafting and not self._file.path.exists():
            return
        with self._reporting(), self._file.scratch() as scratch:
            if drafting and self._draft_failed:
                raise ThemeflowError("The embedded graph's last change failed, so nothing was erased from it.")
            if drafting:
                self._execute("CHECKPOINT")
            self._disconnect()
            self._draft_failed = True
            try:
                fresh = sound_copy(self._file.draft if drafting else self._file.path, [], Path(scratch), afresh=True)
            except UnreadableError as error:
                raise ThemeflowError(f"Deleted text is still in {self._file.path}: {error}") from error
            fresh.replace(self._file.draft)
            self._file.publish_draft()
            self._draft_begun = None
            self._connect(self._file.path, read_only=True)

    def leave(self) -> bool:
        self.vacate(self.collections())
        tables = read_tables(self._connection)
        own_tables = tables.keys() - {*schema.NODES, *schema.EDGES}
        if own_tables or not self.read("engine/anything").is_empty():
            self._erase()
            return True
        self.close()
        with self._reporting():
            self._file.discard()
        return False

    def _connect(self, path: Path | None, *, read_only: bool) -> None:
        self._database = open_file(path, read_only=read_only)
        self._connection = ladybug.Connection(self._database)

    def _disconnect(self) -> None:
        database, self._database = self._database, None
        if database is not None:
            self._connection.close()
            database.close()

    def close(self) -> None:
        drafting, self._draft_begun = self._draft_begun is not None, None
        with self._reporting():
            try:
                if drafting and not self._draft_failed:
                    self._execute("CHECKPOINT")  # closing would do it too, but would hide a failure
                    self._disconnect()
                    self._file.publish_draft()
            finally:
                with suppress(*self._errors):
                    self._disconnect()
                self._copies.close()
                if drafting:
                    self._file.discard_draft()

    def _execute(self, text: str, params: dict[str, Any] | None = None) -> Any:
        try:
            return cast(ladybug.QueryResult, self._connection.execute(text, params))
        except BaseException:
            self._draft_failed = True  # after a full disk, say, nothing vouches for the file
            raise

    def _frame(self, text: str, params: dict[str, Any]) -> pl.DataFrame:
        with self._execute(text, params) as result:
            # Row by row, since loading pyarrow takes longer than reading all that a summary needs.
            frame = rows_frame(result.get_column_names(), result.get_all())
        if self._draft_begun is not None and params:
            # A connection keeps each prepared statement with its buffers, and a load's would fill the pool.
            self._connection.close()
            self._connection = ladybug.Connection(self._connection.database)
        return frame

    def _user_rows(
        self, text: str, params: dict[str, Any], found: Subgraph, *, write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        if not text.partition("\n")[0].strip():
            text = "/**/" + text  # or Ladybug would drop the blank lines, and an error would name the wrong one
        # A connection of its own, so that no transaction, setting or remembered failure outlives the statement.
        # It runs in another thread, so that Ctrl-C is heard here. Closing the connection then stops it.
        with ThreadPoolExecutor(1) as other, ladybug.Connection(self._connection.database) as connection:
            if not write:
                connection.execute("BEGIN TRANSACTION READ ONLY")
            with cast(ladybug.QueryResult, other.submit(connection.execute, text, params).result()) as result:
                return result.get_column_names(), [plain(row, partial(_from_ladybug, found)) for row in _rows(result)]

    def _held(self, label: str, collections: list[dict[str, str]]) -> list[str]:
        with self._reporting():
            tables = read_tables(self._connection)
        added = tables[label].kinds.keys() - declared_kinds(label).keys()
        texts = [query_text("embedded/held_by_property", label=label, property=name) for name in added]
        for table in tables.values():
            for source, target in table.ends:
                edge = schema.EDGES.get(table.name)
                condition = ""
                if edge and (edge.source, edge.target) == (source, target):
                    condition = f"AND (NOT other.key STARTS WITH prefix OR {_has_added(table)})"
                ways = ((source, f"-[edge:`{table.name}`]->", target), (target, f"<-[edge:`{table.name}`]-", source))
                texts += [
                    query_text("embedded/held_by_edges", label=label, condition=condition, other=far, edge=arrow)
                    for near, arrow, far in ways
                    if near == label
                ]
        return sorted({key for text in texts for key in self._run(text, collections=collections)["key"]})

    def _add_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None:
        self._run(copy_statement(node.name, frame.columns, None), frame=frame)

    def _refill_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None:
        slots = _refilling("node", ["key"], ["workspace", "id", *(p.name for p in node.properties)])
        self._run(query_text("embedded/refill_nodes", label=node.name, **slots), frame=frame)

    def _edge_is_held(self, edge: schema.Edge) -> str:
        with self._reporting():
            return _has_added(read_tables(self._connection)[edge.name])

    def _refill_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None:
        slots = _refilling("edge", ["source", "_edge"], [p.name for p in edge.properties])
        text = query_text("embedded/refill_edges", type=edge.name, source=edge.source, target=edge.target, **slots)
        self._run(text, frame=frame)

    def _add_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None:
        text = copy_statement(edge.name, [p.name for p in edge.properties], (edge.source, edge.target))
        self._run(text, frame=frame.drop("collection"))

    def _holds_other_data(self) -> bool:
        return False

    def _describe(self, error: Exception) -> str:
        if "IO exception: Cannot write" in str(error):  # Ladybug's own account promises to recover the draft
            return f"Cannot write the embedded graph in {self._file.path.parent}. Is the disk full?"
        return f"Embedded graph: {error}"


def _rows(result: ladybug.QueryResult) -> list[Any]:
    """Ladybug crashes the process on a date that Python cannot hold, so dates are first tried through Arrow."""
    try:
        if any("DATE" in kind or "TIMESTAMP" in kind for kind in result.get_column_data_types()):
            result.get_as_arrow().to_pylist()
            result.reset_iterator()
        return result.get_all()
    except (OverflowError, ValueError, TypeError, SystemError) as error:
        raise ValueError(f"a value cannot be shown ({error}). Return CAST(value AS STRING) instead.") from error


def _has_added(table: Table) -> str:
    added = sorted(table.kinds.keys() - declared_kinds(table.name).keys())
    return " OR ".join(f"edge.`{name}` IS NOT NULL" for name in added) or "false"


def _refilling(variable: str, keys: list[str], properties: list[str]) -> dict[str, str]:
    return {
        "columns": ", ".join(f"`{name}` AS `new_{name}`" for name in (*keys, *properties)),
        "assignments": ", ".join(f"{variable}.`{name}` = `new_{name}`" for name in properties),
    }


def _from_ladybug(found: Subgraph, value: Any) -> Any:
    """Ladybug gives nodes, edges and paths as dicts, padded with nulls for other tables' properties."""
    if not isinstance(value, dict):
        return value
    if "_NODES" in value and "_RELS" in value:
        return {"nodes": value["_NODES"], "edges": value["_RELS"]}
    if "_LABEL" not in value or "_ID" not in value:
        return value
    if not isinstance(value["_ID"], dict):
        return None if value["_ID"] is None else value  # no match, or a user's map with these names
    properties = {name: item for name, item in value.items() if item is not None and not name.startswith("_")}
    properties = plain(properties, lambda item: item)
    if "_SRC" in value:
        return found.edge(_id(value["_ID"]), _id(value["_SRC"]), _id(value["_DST"]), value["_LABEL"], properties)
    return found.node(_id(value["_ID"]), value["_LABEL"], properties)


def _id(internal: dict[str, int]) -> str:
    return f"{internal['table']}:{internal['offset']}"
