"""What a stage is: a named, versioned function from frames to frames."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, repeat
from pkgutil import resolve_name
from typing import Any, Literal, TypeVar, cast

import numpy as np
import polars as pl

from themeflow.etl.language.syntax import Document, Sentence, build_documents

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

    def __contains__(self, table: str) -> bool:
        return table in self.frames

    def select(self, table: str, *columns: str) -> pl.DataFrame:
        """Some columns. Ask for `tokens` in this way: a large collection then unpacks no others."""
        return self[table].select(columns)

    def in_parts(self, table: str) -> Iterator[pl.DataFrame]:
        """The rows of a document stage's table, some whole documents at a time. Most work has only one part."""
        yield self[table]

    def where(self, table: str, *tests: pl.Expr | str, **values: Any) -> pl.DataFrame:
        """Some rows of a document stage's table, without unpacking all the others at once."""
        return pl.concat(part.filter(*tests, **values) for part in self.in_parts(table))

    def add(self, frames: Frames) -> Mapping[str, pl.DataFrame]:
        """Take a stage's frames for the stages after it, and give them back in the form in which they are kept."""
        self.frames.update(frames)
        return frames

    @cached_property
    def documents(self) -> list[Document]:
        """The dependency trees, built once for all the stages that walk them."""
        return build_documents(self["documents"], self["sentences"], self.in_parts("tokens"))

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those of the trees, in their order."""
        return [sentence for document in self.documents for sentence in document.sentences]

    def by_sentence(self, frame: pl.DataFrame, *columns: str) -> Iterator[list[tuple[Any, ...]]]:
        """For each of `sentences` in turn, these columns of its rows. Only a few are Python's objects at a time."""
        size = len(self.sentences)
        known = {sentence.id: place for place, sentence in enumerate(self.sentences)}
        places = np.fromiter(map(known.get, frame["sentence_id"], repeat(size)), np.intp)
        rows = frame[list(columns)][places.argsort(kind="stable")].iter_rows()
        return (list(islice(rows, count)) for count in np.bincount(places, minlength=size)[:size].tolist())

    def shared(self, derive: "Callable[[Inputs], T]") -> T:
        """`derive(self)`, computed once for all the stages that ask."""
        if derive not in self._shared:
            self._shared[derive] = derive(self)
        return cast(T, self._shared[derive])

    def share(self, derive: "Callable[[Inputs], T]", value: T) -> None:
        """For a stage that has had to work out `derive(self)` before its own frames were among these."""
        self._shared[derive] = value

    def forget(self, derive: "Callable[[Inputs], object]") -> None:
        """Free a large shared value that no later stage asks for."""
        self._shared.pop(derive, None)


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
