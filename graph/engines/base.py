"""What both engines share in running statements: reading by name, and the one path that a user's statement takes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from importlib.resources import files
from pathlib import Path
from traceback import clear_frames
from typing import Any, Self

import polars as pl

from themeflow.errors import MissingParameterError, QueryError, ThemeflowError, UsageError
from themeflow.graph import schema
from themeflow.graph.engines.results import Subgraph, plain_frame, uniform_types
from themeflow.graph.engines.statement import Statement
from themeflow.progress import one_line


@cache
def query_text(name: str, **slots: str) -> str:
    """A file of graph/queries. Cypher cannot bind labels, so `<slot>` takes names from the declaration."""
    text = files("themeflow.graph").joinpath(f"queries/{name}.cypher").read_text(encoding="utf-8")
    for slot, value in slots.items():
        text = text.replace(f"<{slot}>", value)
    return text


class Queries(ABC):
    """Statements on one workspace's graph."""

    engine: str  # the folder of graph/queries with this engine's own statements
    _errors: tuple[type[Exception], ...]

    def __init__(self, folder: Path, workspace_id: str, *, write: bool) -> None:
        self.folder = folder
        self.workspace_id = workspace_id
        self.writable = write

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, name: str, /, **params: Any) -> pl.DataFrame:
        """Run graph/queries/<name>.cypher. Frames are equal on both engines when the query orders its rows."""
        text = query_text(name)
        return uniform_types(self._run(text, **params), Statement.parse(text))

    def query(
        self, text: str, params: Mapping[str, Any] | None = None, *, write: bool = False, whole_server: bool = False
    ) -> pl.DataFrame:
        """Run one statement of a user's. Nodes, edges, paths and dates come back as values that JSON can hold."""
        return plain_frame(*self._answer(text, params or {}, Subgraph(), write=write, whole_server=whole_server))

    def subgraph(self, text: str, params: Mapping[str, Any] | None = None) -> Subgraph:
        """The nodes and edges anywhere in the rows of a statement that only reads, with both ends of every edge."""
        found = Subgraph()
        with self._stable_ids():
            _, rows = self._answer(text, params or {}, found)
            if ends := sorted({end for edge in found.edges.values() for end in edge[:2]} - found.nodes.keys()):
                self._answer(query_text(f"{self.engine}/nodes_by_id"), {"ids": ends}, found)
        if not found.nodes and not found.edges and any(value not in (None, []) for row in rows for value in row):
            raise UsageError("The query returns no node, edge or path. Return those themselves, as in RETURN a, e, b.")
        return found

    def collection_subgraph(self, collection: str) -> Subgraph:
        """All of a collection's nodes and edges."""
        found = Subgraph()
        with self._stable_ids():
            for layer in schema.LAYERS:
                texts = [query_text("engine/all_nodes", label=node.name) for node in layer.nodes]
                texts += [query_text("engine/all_edges", source=edge.source, type=edge.name) for edge in layer.edges]
                for text in texts:
                    self._answer(text, {"collection": collection}, found)
        return found

    def _stable_ids(self, *, write: bool = False) -> AbstractContextManager[None]:
        """Statements that pass the engine's own ids to each other run inside this. A locked file needs nothing."""
        return nullcontext()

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

    def _run(self, text: str, /, **params: Any) -> pl.DataFrame:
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
    def _holds_other_data(self) -> bool: ...

    @abstractmethod
    def _describe(self, error: Exception) -> str:
        """What to tell the user about one of `_errors`."""
