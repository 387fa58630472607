"""What both engines share: the order of a load, reading by name, and the one path that runs a statement."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from traceback import clear_frames
from typing import Any, Self

import polars as pl

from themeflow.errors import MissingParameterError, QueryError, ThemeflowError, UsageError
from themeflow.graph import schema
from themeflow.graph.engines.results import Subgraph, plain_frame, uniform_types
from themeflow.graph.engines.statement import Statement
from themeflow.progress import one_line, progress


@dataclass(frozen=True)
class Build:
    """One collection's part of a layer: frames by label and edge type. A frame that is left out counts as empty."""

    collection: str
    fingerprint: str
    frames: Mapping[str, pl.DataFrame]


@cache
def query_text(name: str, **slots: str) -> str:
    """A file of graph/queries. Cypher cannot bind labels, so `<slot>` takes names from the declaration."""
    text = files("themeflow.graph").joinpath(f"queries/{name}.cypher").read_text(encoding="utf-8")
    for slot, value in slots.items():
        text = text.replace(f"<{slot}>", value)
    return text


class Graph(ABC):
    """One workspace's graph."""

    engine: str  # the folder of graph/queries with this engine's own statements
    rows_a_load: int  # how many rows are worth waiting for
    _errors: tuple[type[Exception], ...]

    def __init__(self, workspace_id: str, *, write: bool) -> None:
        self.workspace_id = workspace_id
        self.writable = write

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def builds(self) -> dict[tuple[str, str], str]:
        """The fingerprint of every complete (collection, layer)."""
        found = self.read("engine/builds", schema_digest=schema.schema_digest())
        return {(collection, layer): fingerprint for collection, layer, fingerprint in found.iter_rows()}

    def load(self, layer: str, builds: Sequence[Build]) -> None:
        """Replace a layer of these collections and discard their later layers. Safe to repeat after a failure."""
        if not builds:
            return
        place = [known.name for known in schema.LAYERS].index(layer)
        declared = schema.LAYERS[place]
        names = [node.name for node in declared.nodes] + [edge.name for edge in declared.edges]
        if unknown := {name for build in builds for name in build.frames} - set(names):
            raise ValueError(f"The layer {layer} does not declare {sorted(unknown)}.")
        digest = schema.schema_digest()
        marks = [
            Build(build.collection, "", {"Build": schema.graph_frame("Build", [(layer, build.fingerprint, digest)])})
            for build in builds
        ]
        frames = {name: self._stack(name, builds) for name in names} | {"Build": self._stack("Build", marks)}
        with progress("Loading the graph", len(frames) + 1) as advance:
            self._clear([build.collection for build in builds], place)
            advance(1)
            for name, frame in frames.items():  # nodes, then edges, then fingerprints
                if frame.height and name in schema.NODES:
                    self._add_nodes(schema.NODES[name], frame)
                elif frame.height:
                    self._add_edges(schema.EDGES[name], frame)
                advance(1)

    def drop(self, collections: Sequence[str]) -> None:
        """Remove every layer of these collections."""
        if collections:
            self._clear(list(collections), 0)

    def drop_all(self) -> None:
        """Remove all of the workspace's nodes, half-written layers included."""
        found = (self._run(query_text("engine/collections", label=label)) for label in schema.NODES)
        self.drop(sorted({name for frame in found for name in frame["collection"]}))

    def read(self, name: str, /, **params: Any) -> pl.DataFrame:
        """Run graph/queries/<name>.cypher. Frames are equal on both engines when the query orders its rows."""
        statement = Statement.parse(query_text(name))
        with self._reporting():
            frame = self._frame(statement.text, self._bind(statement, params))
        return uniform_types(frame, statement)

    def query(
        self, text: str, params: Mapping[str, Any] | None = None, *, write: bool = False, whole_server: bool = False
    ) -> pl.DataFrame:
        """Run one statement of a user's. Nodes, edges, paths and dates come back as values that JSON can hold."""
        return plain_frame(*self._answer(text, params or {}, Subgraph(), write=write, whole_server=whole_server))

    def subgraph(self, text: str, params: Mapping[str, Any] | None = None) -> Subgraph:
        """The nodes and edges anywhere in the rows of a statement that only reads, with both ends of every edge."""
        found = Subgraph()
        _, rows = self._answer(text, params or {}, found)
        if not found.nodes and not found.edges and any(value not in (None, []) for row in rows for value in row):
            raise UsageError("The query returns no node, edge or path. Return those themselves, as in RETURN a, e, b.")
        if ends := found.missing_ends():
            self._answer(query_text(f"{self.engine}/nodes_by_id"), {"ids": ends}, found)
        return found

    def collection_subgraph(self, collection: str) -> Subgraph:
        """All of a collection's nodes and edges."""
        found = Subgraph()
        for layer in schema.LAYERS:
            texts = [query_text("engine/all_nodes", label=node.name) for node in layer.nodes]
            texts += [query_text("engine/all_edges", source=edge.source, type=edge.name) for edge in layer.edges]
            for text in texts:
                self._answer(text, {"collection": collection}, found)
        return found

    def _answer(
        self, text: str, params: Mapping[str, Any], found: Subgraph, *, write: bool = False, whole_server: bool = False
    ) -> tuple[list[str], list[list[Any]]]:
        statement = Statement.parse(text)
        bound = self._bind(statement, params)
        if write:
            self._require_writable()
            if not whole_server and self._holds_other_data():
                raise ThemeflowError(
                    "This Neo4j also holds data that is not this workspace's, and the query could change it: "
                    "add --whole-server to run it all the same."
                )
        else:
            statement.require_read_only()
        try:
            return self._user_rows(statement.text, bound, found, write=write)
        except self._errors as error:
            clear_frames(error.__traceback__)  # a prepared statement in them would keep Ladybug's file open
            raise QueryError(self._describe(error).rstrip()) from error

    def _run(self, text: str, **params: Any) -> pl.DataFrame:
        statement = Statement.parse(text)
        with self._reporting():
            return self._frame(statement.text, self._bind(statement, params))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Our own statements run inside this, so that an engine's failure reaches the user as one line."""
        try:
            yield
        except self._errors as error:
            raise ThemeflowError(one_line(self._describe(error))) from error

    def _bind(self, statement: Statement, params: Mapping[str, Any]) -> dict[str, Any]:
        """Exactly the parameters in use. Ladybug would take a missing one for null."""
        offered = {**params, "workspace": self.workspace_id}
        if missing := statement.parameters - offered.keys():
            raise MissingParameterError(min(missing))
        return {name: offered[name] for name in sorted(statement.parameters)}

    def _require_writable(self) -> None:
        if not self.writable:
            raise ThemeflowError("The graph was opened for reading only.")

    def _stack(self, name: str, builds: Sequence[Build]) -> pl.DataFrame:
        """All the collections' rows for one label or edge type, with ids turned into keys."""
        columns = schema.frame_schema(name)
        parts = [
            build.frames.get(name, columns.to_frame())
            .select(columns.names())
            .cast(columns)
            .with_columns(collection=pl.lit(build.collection, pl.String))
            for build in builds
        ]
        stacked = pl.concat(parts, rechunk=True)

        def key(column: str) -> pl.Expr:
            # The length keeps ("a/b", "c") apart from ("a", "b/c").
            return pl.concat_str(pl.col("collection").str.len_chars(), "collection", column, separator="/")

        if name in schema.EDGES:
            return stacked.with_columns(source=key("source"), target=key("target"))
        nodes = stacked.select(
            key("id").alias("key"), pl.lit(self.workspace_id).alias("workspace"), "collection", *columns
        )
        if nodes["key"].has_nulls() or nodes["key"].n_unique() < nodes.height:
            raise ValueError(f"Each {name} of a collection needs an id of its own.")
        return nodes

    def _clear(self, collections: list[str], place: int) -> None:
        """Remove the layers from `place` onward, fingerprints first."""
        self._require_writable()
        kept = ["", *(layer.name for layer in schema.LAYERS[:place])]  # never empty: Ladybug needs the list's type
        self._run(query_text("engine/forget_builds"), collections=collections, kept=kept)
        labels = [node.name for layer in schema.LAYERS[place:] for node in layer.nodes]
        for edge in (edge for layer in schema.LAYERS[place:] for edge in layer.edges):
            if edge.source not in labels and edge.target not in labels:  # the others go with their nodes
                text = query_text(f"{self.engine}/delete_edges", type=edge.name, source=edge.source, target=edge.target)
                self._run(text, collections=collections)
        for label in labels:
            self._delete_nodes(label, collections)

    def _delete_nodes(self, label: str, collections: list[str]) -> None:
        self._run(query_text(f"{self.engine}/delete_nodes", label=label), collections=collections)

    @abstractmethod
    def close(self) -> None:
        """Release the file or the connection. Closing twice is harmless."""

    @abstractmethod
    def _frame(self, text: str, params: dict[str, Any]) -> pl.DataFrame:
        """Run one of our own statements."""

    @abstractmethod
    def _user_rows(
        self, text: str, params: dict[str, Any], found: Subgraph, *, write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        """Run a user's statement, for its column names and plain rows. Without `write` the engine forbids changes.

        Each node and edge in the rows is also put in `found`.
        """

    @abstractmethod
    def _add_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None: ...

    @abstractmethod
    def _add_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None: ...

    @abstractmethod
    def _holds_other_data(self) -> bool: ...

    @abstractmethod
    def _describe(self, error: Exception) -> str:
        """What to tell the user about one of `_errors`."""
