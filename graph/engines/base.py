"""What both engines share: the order of a load, reading by name, and the one path that runs a statement."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from traceback import clear_frames
from typing import Any, Self

import polars as pl

from themeflow.errors import MissingParameterError, QueryError, ThemeflowError, UsageError
from themeflow.graph import schema
from themeflow.graph.engines.embedded_file import set_aside_files
from themeflow.graph.engines.results import Subgraph, plain_frame, uniform_types
from themeflow.graph.engines.statement import Statement
from themeflow.progress import notice, one_line, progress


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


def with_prefixes(collections: Sequence[str]) -> list[dict[str, str]]:
    """Each collection with the start of its keys, which tells our nodes from a user's of the same label."""
    return [{"name": name, "prefix": f"{len(name)}/{name}/"} for name in collections]


def _nulls(variable: str, properties: Sequence[schema.Property]) -> str:
    return ", ".join(f"{variable}.`{p.name}` = NULL" for p in properties)


class Graph(ABC):
    """One workspace's graph.

    A rebuild never deletes a node of ours that holds something of the user's: an edge, a property or a label. It
    empties the node, and fills it again, as it does an edge of ours with a property of the user's. So the user's data
    is in the graph at every moment, whenever a kill comes.
    """

    engine: str  # the folder of graph/queries with this engine's own statements
    rows_a_load: int  # how many rows are worth waiting for
    _edge_id: str  # the engine's own id of `edge`, in Cypher
    _errors: tuple[type[Exception], ...]

    def __init__(self, folder: Path, workspace_id: str, *, write: bool) -> None:
        self.folder = folder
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
            collections = [build.collection for build in builds]
            held = self._clear(collections, place)
            advance(1)
            for name, frame in frames.items():  # nodes, then edges, then fingerprints
                if name in schema.NODES:
                    self._put_nodes(schema.NODES[name], frame, collections, held.get(name, []))
                else:
                    self._put_edges(schema.EDGES[name], frame, collections, held)
                advance(1)

    def collections(self) -> list[str]:
        """Those that have any node, half-written layers included."""
        found = (self._run(query_text("engine/collections", label=label)) for label in schema.NODES)
        return sorted({name for frame in found for name in frame["collection"]})

    def vacate(self, collections: Sequence[str]) -> None:
        """Remove every layer of collections that may be loaded again. What the user has put on their nodes stays."""
        if collections:
            self._clear(list(collections), 0)

    def drop(self, collections: Sequence[str]) -> None:
        """Remove collections for good. A user's edges to their nodes go with them."""
        if collections:
            self._clear(list(collections), 0, keep=False)

    def drop_all(self) -> None:
        """Remove all of the workspace's nodes."""
        self.drop(self.collections())

    def erase(self) -> None:
        """Leave nothing that was deleted in the workspace's graph files. A kill leaves the graph whole."""
        self._require_permission()
        self._erase()
        for path in set_aside_files(self.folder):
            notice(
                f"{path} could not be read, so it may still hold removed text. Delete it once you can do without it."
            )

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
        """Every change starts here."""
        self._require_permission()

    def _require_permission(self) -> None:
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

    def _clear(self, collections: list[str], place: int, *, keep: bool = True) -> dict[str, list[str]]:
        """Remove the layers from `place` onward, fingerprints first. Gives the keys of the nodes that were emptied."""
        self._require_writable()
        kept = ["", *(layer.name for layer in schema.LAYERS[:place])]  # never empty: Ladybug needs the list's type
        self._run(query_text("engine/forget_builds"), collections=collections, kept=kept)
        wanted = with_prefixes(collections)
        nodes = [node for layer in schema.LAYERS[place:] for node in layer.nodes]
        held = {}
        for node in nodes:
            # There are seldom any, and a fresh Neo4j takes long to plan a deletion.
            if not self._run(query_text("engine/any_node", label=node.name), collections=wanted).is_empty():
                held[node.name] = self._held(node.name, wanted) if keep else []
                self._delete_nodes(node.name, collections, held[node.name])
        emptied = {node.name for node in nodes if not held.get(node.name)}
        for edge in (edge for layer in schema.LAYERS[place:] for edge in layer.edges):
            if edge.source not in emptied and edge.target not in emptied:  # the others went with their nodes
                self._delete_edges(edge, collections, f"NOT ({self._edge_is_held(edge)})" if keep else "true")
                if edge.properties:
                    self._on_edges(edge, collections, "SET " + _nulls("edge", edge.properties))
        for node in nodes:
            if held.get(node.name) and node.properties:
                assignments = _nulls("node", node.properties)
                self._run(
                    query_text("engine/blank_nodes", label=node.name, assignments=assignments), collections=wanted
                )
        return held

    def _put_nodes(self, node: schema.Node, frame: pl.DataFrame, collections: list[str], held: list[str]) -> None:
        """Fill the emptied nodes that have come back, delete those that have not, and add the rest."""
        is_held = pl.col("key").is_in(held)
        back, new = (frame.filter(is_held), frame.filter(~is_held)) if held else (frame.clear(), frame)
        if gone := len(held) - back.height:
            self._delete_nodes(node.name, collections, back["key"].to_list())
            notice(f"{node.name} nodes that have left the graph took your edges and properties with them: {gone}.")
        if back.height:
            self._refill_nodes(node, back)
        if new.height:
            self._add_nodes(node, new)

    def _put_edges(
        self, edge: schema.Edge, frame: pl.DataFrame, collections: list[str], held: Mapping[str, list[str]]
    ) -> None:
        """As `_put_nodes` does. An edge has come back if another joins the same nodes."""
        if held.get(edge.source) or held.get(edge.target):
            returned = f"RETURN source.key AS source, target.key AS target, {self._edge_id} AS _edge ORDER BY _edge"
            if (emptied := self._on_edges(edge, collections, returned)).height:
                turn = pl.int_range(pl.len()).over("source", "target").alias("_turn")  # a pair may repeat
                pairs = ["source", "target", "_turn"]
                joined = frame.with_columns(turn).join(emptied.with_columns(turn), pairs, "left", maintain_order="left")
                back = joined.drop_nulls("_edge")
                if gone := sorted(set(emptied["_edge"]) - set(back["_edge"])):
                    self._delete_edges(edge, collections, f"{self._edge_id} IN $gone", gone=gone)
                    notice(f"{edge.name} edges that have left the graph took your properties with them: {len(gone)}.")
                if back.height and edge.properties:
                    self._refill_edges(edge, back)
                frame = joined.filter(pl.col("_edge").is_null()).select(frame.columns)
        if frame.height:
            self._add_edges(edge, frame)

    def _on_edges(self, edge: schema.Edge, collections: list[str], action: str) -> pl.DataFrame:
        text = query_text("engine/own_edges", type=edge.name, source=edge.source, target=edge.target, action=action)
        return self._run(text, collections=with_prefixes(collections))

    def _delete_edges(self, edge: schema.Edge, collections: list[str], condition: str, **params: Any) -> None:
        slots = {"type": edge.name, "source": edge.source, "target": edge.target, "condition": condition}
        self._run(query_text(f"{self.engine}/delete_edges", **slots), collections=with_prefixes(collections), **params)

    def _delete_nodes(self, label: str, collections: list[str], kept: list[str]) -> None:
        text = query_text(f"{self.engine}/delete_nodes", label=label)
        self._run(text, collections=with_prefixes(collections), kept=["", *kept])

    @abstractmethod
    def close(self) -> None:
        """Release the file or the connection. Closing twice is harmless."""

    @abstractmethod
    def leave(self) -> bool:
        """Take out all that is ours, as the workspace changes engine, and say whether data of the user's stays.

        Only `close` may follow.
        """

    @abstractmethod
    def _erase(self) -> None: ...

    @abstractmethod
    def _held(self, label: str, collections: list[dict[str, str]]) -> list[str]:
        """The keys of these collections' nodes that hold something of the user's."""

    @abstractmethod
    def _edge_is_held(self, edge: schema.Edge) -> str:
        """In Cypher, whether `edge` has a property of the user's."""

    @abstractmethod
    def _refill_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None:
        """The column `_edge` says which edge takes each row."""

    @abstractmethod
    def _refill_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None: ...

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
