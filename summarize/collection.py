"""What a summarizer can see of one collection: its rows by SQL and its graph by Cypher."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

import polars as pl

from themeflow.graph.engines import Graph
from themeflow.sql import statement
from themeflow.store.database import Database
from themeflow.summarize.batch import Batch

T = TypeVar("T")


class Collection:
    """One collection in open stores. Methods that run on the same object share what they read."""

    def __init__(self, name: str, database: Database, graph: Graph, batch: Batch | None = None) -> None:
        self.name = name
        self._database = database
        self._graph = graph
        self._batch = batch or Batch(database, [name])
        self._shared: dict[object, Any] = {}

    def other(self, name: str) -> "Collection":
        """Another collection of the same workspace, such as one of `Request.known`."""
        return Collection(name, self._database, self._graph)

    def sql(self, query: str, **parameters: object) -> pl.DataFrame:
        """Run `sql/queries/<query>.sql` with `$collection` bound. One that takes `$collections` runs once a batch."""
        if "$collections" in statement(query):
            return self._batch.rows(self.name, query, **parameters)
        return self._database.run(query, collection=self.name, **parameters)

    def about(self, ids: Iterable[str], query: str) -> pl.DataFrame:
        """The rows of a query that are about some sentences."""
        return self.sql(query).filter(pl.col("sentence_id").is_in(list(ids)))

    def cypher(self, query: str, **parameters: object) -> pl.DataFrame:
        """Run `graph/queries/<query>.cypher` with `$workspace` and `$collection` bound."""
        return self._graph.read(query, collection=self.name, **parameters)

    def run_sql(self, text: str, **parameters: object) -> pl.DataFrame:
        """Run a plug-in's own SQL, which may use `$collection`."""
        return self._database.query(text, parameters | ({"collection": self.name} if "$collection" in text else {}))

    def run_cypher(self, text: str, **parameters: object) -> pl.DataFrame:
        """Run a plug-in's own Cypher, which may use `$workspace` and `$collection`."""
        return self._graph.query(text, {**parameters, "collection": self.name})

    @cached_property
    def sentences(self) -> pl.DataFrame:
        """Every sentence with its document's date, by date, document and position.

        Only `usable` ones may be shown. Other tables and the graph may still name a sentence that a
        user has deleted: this frame is the authority.
        """
        return self.sql("sentences")

    @cached_property
    def row_of(self) -> Mapping[str, int]:
        """Each sentence's row in `sentences`."""
        return {sentence_id: row for row, sentence_id in enumerate(self.sentences["sentence_id"].to_list())}

    def text_of(self, sentence_id: str) -> str:
        return str(self.sentences["text"][self.row_of[sentence_id]])

    def shared(self, derive: "Callable[[Collection], T]") -> T:
        """`derive(self)`, computed once for all the methods that ask."""
        if derive not in self._shared:
            self._shared[derive] = derive(self)
        return cast(T, self._shared[derive])
