"""What both engines share in changing a graph: the order of a load, and what a rebuild keeps."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from themeflow.graph import schema
from themeflow.graph.engines.base import Queries, query_text
from themeflow.graph.engines.embedded_file import set_aside_files
from themeflow.progress import notice, progress


@dataclass(frozen=True)
class Build:
    """One collection's part of a layer: frames by label and edge type. A frame that is left out counts as empty."""

    collection: str
    fingerprint: str
    frames: Mapping[str, pl.DataFrame]


def with_prefixes(collections: Sequence[str]) -> list[dict[str, str]]:
    """Each collection with the start of its keys, which tells our nodes from a user's of the same label."""
    return [{"name": name, "prefix": f"{len(name)}/{name}/"} for name in collections]


def _nulls(variable: str, properties: Sequence[schema.Property]) -> str:
    return ", ".join(f"{variable}.`{p.name}` = NULL" for p in properties)


class Graph(Queries):
    """One workspace's graph.

    A rebuild never deletes a node of ours that holds something of the user's: an edge, a property or a label. It
    empties the node, and fills it again, as it does an edge of ours with a property of the user's. So the user's data
    is in the graph at every moment, whenever a kill comes.
    """

    database = ""  # its name, on a server
    rows_a_load: int  # how many rows are worth waiting for
    _edge_id: str  # the engine's own id of `edge`, in Cypher

    def builds(self) -> dict[tuple[str, str], str]:
        """The fingerprint of every complete (collection, layer)."""
        found = self.read("engine/builds", schema_digest=schema.schema_digest())
        return {(collection, layer): fingerprint for collection, layer, fingerprint in found.iter_rows()}

    def load(self, layer: str, builds: Sequence[Build]) -> None:
        """Replace a layer of these collections and discard those that rest on it. Safe to repeat after a failure."""
        if not builds:
            return
        declared, *dependents = schema.with_dependents(layer)
        names = [node.name for node in declared.nodes] + [edge.name for edge in declared.edges]
        if unknown := {name for build in builds for name in build.frames} - {*names, *dict(declared.fills)}:
            raise ValueError(f"The layer {layer} does not declare {sorted(unknown)}.")
        digest = schema.schema_digest()
        marks = [
            Build(build.collection, "", {"Build": schema.graph_frame("Build", [(layer, build.fingerprint, digest)])})
            for build in builds
        ]
        frames = {name: self._stack(name, builds) for name in names}
        frames |= {label: self._stack(label, builds, only=property) for label, property in declared.fills}
        frames |= {"Build": self._stack("Build", marks)}
        with progress("Loading the graph", len(frames) + 1) as advance:
            collections = [build.collection for build in builds]
            held = self._clear(collections, [declared, *dependents])
            advance(1)
            for name, frame in frames.items():  # nodes, then edges, then fingerprints
                if name in dict(declared.fills):
                    self.update(name, frame)
                elif name in schema.NODES:
                    self._put_nodes(schema.NODES[name], frame, collections, held.get(name, []))
                else:
                    self._put_edges(schema.EDGES[name], frame, collections, some_held=name in held)
                advance(1)

    def update(self, label: str, rows: pl.DataFrame) -> None:
        """Set some declared properties of nodes, which `rows` name by `key`, `collection` and `id`."""
        if rows.height:
            self._require_writable()
            node = schema.NODES[label]
            rows = rows.with_columns(workspace=pl.lit(self.workspace_id))
            self._refill_nodes(replace(node, properties=tuple(p for p in node.properties if p.name in rows)), rows)

    def collections(self) -> list[str]:
        """Those that have any node, half-written layers included."""
        found = (self._run(query_text("engine/collections", label=label)) for label in schema.NODES)
        return sorted({name for frame in found for name in frame["collection"]})

    def vacate(self, collections: Sequence[str]) -> None:
        """Remove every layer of collections that may be loaded again. What the user has put on their nodes stays."""
        if collections:
            self._clear(list(collections), schema.LAYERS)

    def drop(self, collections: Sequence[str]) -> None:
        """Remove collections for good. A user's edges to their nodes go with them."""
        if collections:
            self._clear(list(collections), schema.LAYERS, keep=False)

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

    def _stack(self, name: str, builds: Sequence[Build], only: str | None = None) -> pl.DataFrame:
        """All the collections' rows for a label or edge type, or `only` one property, with ids turned into keys."""
        columns = schema.frame_schema(name)
        if only is not None:
            columns = pl.Schema({"id": columns["id"], only: columns[only]})
        empty = columns.to_frame()
        chosen = (build.frames.get(name, empty)[columns.names()] for build in builds)
        parts = [part if part.schema == columns else part.cast(columns) for part in chosen]
        owners = [build.collection for build, part in zip(builds, parts, strict=True) for _ in range(part.height)]
        stacked = pl.concat(parts, rechunk=True).with_columns(collection=pl.Series(owners, dtype=pl.String))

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

    def _clear(
        self, collections: list[str], layers: Sequence[schema.Layer], *, keep: bool = True
    ) -> dict[str, list[str]]:
        """Remove layers, fingerprints first.

        Gives the keys of the nodes that were emptied, and an empty list for each type of edge of which some may be.
        """
        self._require_writable()
        # Never empty: Ladybug needs the list's type.
        kept = ["", *(layer.name for layer in schema.LAYERS if layer not in layers)]
        self._run(query_text("engine/forget_builds"), collections=collections, kept=kept)
        wanted = with_prefixes(collections)
        nodes = [node for layer in layers for node in layer.nodes]
        held = {}
        for node in nodes:
            # There are seldom any, and a fresh Neo4j takes long to plan a deletion.
            if not self._run(query_text("engine/any_node", label=node.name), collections=wanted).is_empty():
                held[node.name] = self._held(node.name, wanted) if keep else []
                self._delete_nodes(node.name, collections, held[node.name])
        emptied = {node.name for node in nodes if not held.get(node.name)}
        for edge in (edge for layer in layers for edge in layer.edges):
            went_with_nodes = edge.source in emptied or edge.target in emptied
            if not went_with_nodes and self._on_edges(edge, collections, "RETURN source.key AS source LIMIT 1").height:
                held[edge.name] = []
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

    def _put_edges(self, edge: schema.Edge, frame: pl.DataFrame, collections: list[str], *, some_held: bool) -> None:
        """As `_put_nodes` does. An edge has come back if another joins the same nodes."""
        if some_held:
            with self._stable_ids(write=True):
                frame = self._take_back_edges(edge, frame, collections)
        if frame.height:
            self._add_edges(edge, frame)

    def _take_back_edges(self, edge: schema.Edge, frame: pl.DataFrame, collections: list[str]) -> pl.DataFrame:
        """Fill or delete the emptied edges, and give the rows that still need an edge."""
        returned = f"RETURN source.key AS source, target.key AS target, {self._edge_id} AS _edge ORDER BY _edge"
        if (emptied := self._on_edges(edge, collections, returned)).is_empty():
            return frame
        turn = pl.int_range(pl.len()).over("source", "target").alias("_turn")  # a pair may repeat
        pairs = ["source", "target", "_turn"]
        joined = frame.with_columns(turn).join(emptied.with_columns(turn), pairs, "left", maintain_order="left")
        back = joined.drop_nulls("_edge")
        if gone := sorted(set(emptied["_edge"]) - set(back["_edge"])):
            self._delete_edges_by_id(edge, collections, gone)
            notice(f"{edge.name} edges that have left the graph took your properties with them: {len(gone)}.")
        if back.height and edge.properties:
            self._refill_edges(edge, back)
        return joined.filter(pl.col("_edge").is_null()).select(frame.columns)

    def _on_edges(self, edge: schema.Edge, collections: list[str], action: str, **params: Any) -> pl.DataFrame:
        text = query_text("engine/own_edges", type=edge.name, source=edge.source, target=edge.target, action=action)
        return self._run(text, collections=with_prefixes(collections), **params)

    def _delete_edges_by_id(self, edge: schema.Edge, collections: list[str], ids: list[str]) -> None:
        self._delete_edges(edge, collections, f"{self._edge_id} IN $ids", ids=ids)

    def _delete_edges(self, edge: schema.Edge, collections: list[str], condition: str, **params: Any) -> None:
        slots = {"type": edge.name, "source": edge.source, "target": edge.target, "condition": condition}
        self._run(query_text(f"{self.engine}/delete_edges", **slots), collections=with_prefixes(collections), **params)

    def _delete_nodes(self, label: str, collections: list[str], kept: list[str]) -> None:
        text = query_text(f"{self.engine}/delete_nodes", label=label)
        self._run(text, collections=with_prefixes(collections), kept=["", *kept])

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
    def _add_nodes(self, node: schema.Node, frame: pl.DataFrame) -> None: ...

    @abstractmethod
    def _add_edges(self, edge: schema.Edge, frame: pl.DataFrame) -> None: ...
