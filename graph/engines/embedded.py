"""The default engine: Ladybug, in this process, on one file in the workspace."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import ladybug
import polars as pl

from themeflow.graph import schema
from themeflow.graph.engines.base import Build, Graph, query_text
from themeflow.graph.engines.embedded_file import GraphFile
from themeflow.graph.engines.results import Subgraph, plain, rows_frame
from themeflow.progress import notice

# Ceilings, not allocations. Ladybug's own are 8 TB of address space and most of the machine's memory.
_SMALLEST_FILE_LIMIT = 1 << 33
_BUFFER_BYTES = 1 << 30
_SECONDS_A_DRAFT = 60  # each draft costs a copy of the file; a kill loses the loads since the last
_INDEXED = ("Sentence", "Theme")  # the large tables that a summary's queries start from
# These say something about the machine, not about the file, so they never justify discarding it.
_NOT_DAMAGE = re.compile(
    r"\block\b|permission denied|read-only file|no space|mmap|bad_alloc|too many open", re.IGNORECASE
)

_announced: set[Path] = set()  # a reader that finds a bad file is followed by a writer, and one notice is enough


class EmbeddedGraph(Graph):
    engine = "embedded"
    rows_a_load = 800_000  # each load rewrites the last part of every table that it adds to
    _errors = (RuntimeError, OSError, IndexError, ValueError, MemoryError, OverflowError)  # as C++ exceptions arrive

    def __init__(self, folder: Path, workspace_id: str, *, write: bool) -> None:
        super().__init__(workspace_id, write=write)
        storage = ladybug.Database.get_storage_version()
        self._file = GraphFile(folder.absolute(), f"{schema.schema_digest()} {storage} {workspace_id}")
        self._draft_begun: float | None = None
        self._draft_failed = False
        with self._reporting():
            if write:
                self._file.discard_draft()
            if not (self._file.path.exists() and self._open_existing()):
                if write:  # a reader leaves the files to the next writer
                    self._file.discard()
                    _announced.discard(self._file.path)
                self._connect(None, read_only=False)
                self._create_tables()

    def _open_existing(self) -> bool:
        fault = self._file.fault(thorough=self.writable)
        if fault is None:
            try:
                self._connect(self._file.path, read_only=True)
                self._require_tables()
                return True
            except self._errors as error:
                if isinstance(error, OSError) or _NOT_DAMAGE.search(str(error).replace(str(self._file.path), "")):
                    raise
                fault = "cannot be read"
        if self._file.path not in _announced:
            notice(f"The embedded graph {fault}. It is discarded, with any manual edits, and will be rebuilt.")
            _announced.add(self._file.path)
        return False

    def _require_tables(self) -> None:
        """A user's query may have dropped one."""
        if missing := {*schema.NODES, *schema.EDGES} - {row[1] for row in self._execute("CALL show_tables() RETURN *")}:
            self._disconnect()
            raise RuntimeError(f"No table for {sorted(missing)}")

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
                    self._create_tables()
                self._draft_failed = False

    def load(self, layer: str, builds: Sequence[Build]) -> None:
        super().load(layer, builds)
        if self._draft_begun is not None and time.monotonic() - self._draft_begun > _SECONDS_A_DRAFT:
            self.close()
            self._require_writable()

    def _create_tables(self) -> None:
        self._execute("BEGIN TRANSACTION")
        for node in schema.NODES.values():
            columns = ", ".join(f"`{p.name}` {p.kind}" for p in (*schema.COMMON_PROPERTIES, *node.properties))
            self._execute(query_text("embedded/create_nodes", label=node.name, columns=columns))
            if node.name in _INDEXED:
                self._execute(query_text("embedded/create_index", label=node.name))
        for edge in schema.EDGES.values():
            ends = {"source": edge.source, "target": edge.target}
            columns = "".join(f", `{p.name}` {p.kind}" for p in edge.properties)
            self._execute(query_text("embedded/create_edges", type=edge.name, columns=columns, **ends))
        self._execute("COMMIT")

    def _connect(self, path: Path | None, *, read_only: bool) -> None:
        size = path.stat().st_size if path and path.exists() else 0
        self._database = ladybug.Database(
            path,
            read_only=read_only,
            buffer_pool_size=max(_BUFFER_BYTES, size),
            max_db_size=max(_SMALLEST_FILE_LIMIT, 4 << size.bit_length()),  # it must be a power of two
        )
        self._connection = ladybug.Connection(self._database)

    def _disconnect(self) -> None:
        self._connection.close()
        self._database.close()

    def close(self) -> None:
        drafting, self._draft_begun = self._draft_begun is not None, None
        with self._reporting():
            try:
                if drafting and not self._draft_failed:
                    self._execute("CHECKPOINT")  # closing would do it too, but would hide a failure
                    self._disconnect()
                    self._file.publish_draft()
            finally:
                if not self._database.is_closed:
                    with suppress(*self._errors):
                        self._disconnect()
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
            return rows_frame(result.get_column_names(), result.get_all())

    def _user_rows(
        self, text: str, params: dict[str, Any], found: Subgraph, *, write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        if not text.partition("\n")[0].strip():
            text = "/**/" + text  # or Ladybug would drop the blank lines, and an error would name the wrong one
        # A connection of its own, so that no transaction, setting or remembered failure outlives the statement.
        with ladybug.Connection(self._database) as connection:
            if not write:
                connection.execute("BEGIN TRANSACTION READ ONLY")
            with cast(ladybug.QueryResult, connection.execute(text, params)) as result:
                return result.get_column_names(), [
                    plain(row, partial(_from_ladybug, found)) for row in result.get_all()
                ]

    def _add_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None:
        self._run(query_text("embedded/copy", table=node.name), frame=frame)

    def _add_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None:
        self._run(query_text("embedded/copy", table=edge.name), frame=frame.drop("collection"))

    def _holds_other_data(self) -> bool:
        return False

    def _describe(self, error: Exception) -> str:
        if "IO exception: Cannot write" in str(error):  # Ladybug's own account promises to recover the draft
            return f"Cannot write the embedded graph in {self._file.path.parent}. Is the disk full?"
        return f"Embedded graph: {error}"


def _from_ladybug(found: Subgraph, value: Any) -> Any:
    """Ladybug gives nodes, edges and paths as dicts, padded with nulls for other tables' properties."""
    if not isinstance(value, dict):
        return value
    if "_NODES" in value and "_RELS" in value:
        return {"nodes": value["_NODES"], "edges": value["_RELS"]}
    if "_LABEL" not in value or "_ID" not in value:
        return value
    if value["_ID"] is None:
        return None
    properties = {name: item for name, item in value.items() if item is not None and not name.startswith("_")}
    properties = plain(properties, lambda item: item)
    if "_SRC" in value:
        return found.edge(_id(value["_ID"]), _id(value["_SRC"]), _id(value["_DST"]), value["_LABEL"], properties)
    return found.node(_id(value["_ID"]), value["_LABEL"], properties)


def _id(internal: dict[str, int]) -> str:
    return f"{internal['table']}:{internal['offset']}"
