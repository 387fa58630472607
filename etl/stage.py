"""What a stage is: a named, versioned function from frames to frames."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Literal, TypeVar, cast

import polars as pl

from themeflow.etl.language.syntax import Document, build_documents

Frames = dict[str, pl.DataFrame]
T = TypeVar("T")


@dataclass
class Inputs:
    """The frames of one unit of work: a batch of documents, or one collection.

    `documents` has one row for each distinct document, by date (unknown last) and then id. Collection and graph
    stages also get `headings`: `document_id, title, url` in that order. A document stage must not read it, since its
    rows serve every copy of a text. Frames of a collection stage come without their `collection` column, and go back
    without it.
    """

    frames: Frames
    model: str | None = None
    collection: str | None = None
    _shared: dict[object, Any] = field(default_factory=dict)

    def __getitem__(self, table: str) -> pl.DataFrame:
        return self.frames[table]

    @cached_property
    def documents(self) -> list[Document]:
        """The dependency trees, built once for all the stages that walk them."""
        return build_documents(self["documents"], self["sentences"], self["tokens"])

    def shared(self, derive: "Callable[[Inputs], T]") -> T:
        """`derive(self)`, computed once for all the stages that ask."""
        if derive not in self._shared:
            self._shared[derive] = derive(self)
        return cast(T, self._shared[derive])

    def share(self, derive: "Callable[[Inputs], T]", value: T) -> None:
        """For a stage that has had to work out `derive(self)` before its own frames were among these."""
        self._shared[derive] = value


@dataclass(frozen=True)
class Stage:
    """One step of the pipeline. Raise `version` whenever the same inputs would give other rows.

    A `document` or `collection` stage fills DuckDB tables. A `graph` stage works on one collection and
    fills the layer of the graph that has its name; its `tables` are labels and edge types.
    `function` is a "module:name" path, so that declaring a stage imports nothing heavy. It is given the
    tables of every stage that it `requires`, directly or not. `data` names the shipped files that it reads,
    relative to the package, so that new weights make its results stale.
    """

    name: str
    version: int
    scope: Literal["document", "collection", "graph"]
    function: str
    tables: tuple[str, ...]
    requires: tuple[str, ...] = ()
    data: tuple[str, ...] = ()

    def run(self, inputs: Inputs) -> Frames:
        made: Mapping[str, pl.DataFrame] = resolve_name(self.function)(inputs)
        return {table: made[table] for table in self.tables}
