"""Collections whose rows are read together. A query costs little more for forty small collections than for one."""

from collections.abc import Iterator, Sequence

import polars as pl

from themeflow.store.database import Database

_MOST_BYTES = 2_000_000  # of articles, which bounds the memory that their rows take


class Batch:
    """It runs a query for all its collections when the first of them asks, and keeps the rows of each."""

    def __init__(self, database: Database, names: Sequence[str]) -> None:
        self.names = list(names)
        self._database = database
        self._read: dict[object, tuple[dict[tuple[object, ...], pl.DataFrame], pl.DataFrame]] = {}

    def rows(self, name: str, query: str, **parameters: object) -> pl.DataFrame:
        """One collection's rows of a query that takes `$collections`, without their column `collection`."""
        key = (query, *parameters.items())
        if key not in self._read:
            found = self._database.run(query, collections=self.names, **parameters)
            parts = found.partition_by("collection", as_dict=True, include_key=False)
            self._read[key] = parts, found.clear().drop("collection")
        parts, empty = self._read[key]
        return parts.get((name,), empty)


def batches(database: Database, names: Sequence[str]) -> Iterator[Batch]:
    """The collections in their order, in batches of bounded size. A large collection is a batch by itself."""
    sizes = dict(database.run("collection_sizes", collections=list(names)).iter_rows()) if names[1:] else {}
    start, filled = 0, 0
    for place, name in enumerate(names):
        size = sizes.get(name, 0)
        if place > start and filled + size > _MOST_BYTES:
            yield Batch(database, names[start:place])
            start, filled = place, 0
        filled += size
    yield Batch(database, names[start:])
