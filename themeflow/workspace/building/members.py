"""A collection's articles as its stages see them, and the fingerprint of what a stage builds from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import polars as pl

from themeflow.types import fingerprint


@dataclass(frozen=True)
class Members:
    """`rows` have `document_id, title, url` for each distinct document, by id."""

    rows: list[tuple[str, str | None, str | None]]

    @cached_property
    def ids(self) -> Sequence[str]:
        return [id for id, _, _ in self.rows]

    @property
    def headings(self) -> pl.DataFrame:
        return pl.DataFrame(self.rows, dict.fromkeys(("document_id", "title", "url"), pl.String), orient="row")

    @cached_property
    def _headings_mark(self) -> str:
        return fingerprint(self.rows)

    def fingerprint(self, recipe: str) -> str:
        """Of a collection or graph stage's results. The texts and the headings each have their part in it."""
        return f"{fingerprint(recipe, *self.ids)}-{self._headings_mark}"

    def had_these_texts(self, built: str, recipe: str) -> bool:
        return built.partition("-")[0] == fingerprint(recipe, *self.ids)

    def had_these_headings(self, built: str) -> bool:
        """A fingerprint without that part is of results that hold no heading."""
        return built.partition("-")[2] in ("", self._headings_mark)


def by_collection(rows: pl.DataFrame) -> dict[str, Members]:
    """From the rows of the query `runner/members`."""
    found = groupby(rows.select("collection", "document_id", "title", "url").iter_rows(), itemgetter(0))
    return {name: Members([row[1:] for row in own]) for name, own in found}
