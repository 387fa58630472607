"""What grouping keeps of an article, so as not to read it again: its day, and its heaviest words as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self
from zlib import crc32

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from themeflow.types import Article

Labels = NDArray[np.int64]
Numbers = NDArray[np.float64]

TERMS = 1 << 22  # stems are hashed to so many numbers


def term_of(stem: str) -> int:
    return crc32(stem.encode()) % TERMS


@dataclass(frozen=True)
class Bags:
    """A row for each article: the weights of its `words`, those of the `names` among them, and its day, or NaN."""

    words: csr_array
    names: csr_array
    days: Numbers

    @classmethod
    def of(cls, frame: pl.DataFrame) -> Self:
        """From the columns of `describe`."""

        def flat(column: str) -> NDArray[Any]:
            return frame[column].explode().drop_nulls().to_numpy(writable=True)

        starts = np.concatenate([[0], frame["terms"].list.len().cum_sum().to_numpy()]).astype(np.int32)
        weights, terms, shape = flat("weights").astype(np.float64), flat("terms"), (frame.height, TERMS)
        words, names = (csr_array((own, terms, starts), shape=shape) for own in (weights, weights * flat("is_name")))
        return cls(words, names, frame["date"].cast(pl.Float64).to_numpy())

    def take(self, rows: Labels) -> "Bags":
        return Bags(self.words[rows], self.names[rows], self.days[rows])

    def then(self, other: "Bags") -> "Bags":
        words, names = vstack([self.words, other.words], "csr"), vstack([self.names, other.names], "csr")
        return Bags(words, names, np.concatenate([self.days, other.days]))

    def compact(self) -> "Bags":
        """With only the columns in use, since a product takes time for each."""
        used = np.unique(self.words.indices)
        shape = (len(self.days), len(used) + 1)
        words, names = (
            csr_array((m.data, used.searchsorted(m.indices, "right").astype(np.int32), m.indptr), shape, copy=True)
            for m in (self.words, self.names)
        )
        return Bags(words, names, self.days)


def describe(articles: Sequence[Article], weighted: pl.DataFrame) -> pl.DataFrame:
    """Rows of the table `article_words`, with each article's `title` and `date`, from their `weigh_words`."""
    lists = weighted.group_by("article", maintain_order=True).agg(
        terms="term", weights=pl.col("weight").cast(pl.Float32), is_name=pl.col("capitals") > 0.5
    )
    rows = [(number, a.document_id, a.title, a.date) for number, a in enumerate(articles)]
    schema = {"article": lists.schema["article"], "document_id": pl.String(), "title": pl.String(), "date": pl.Date()}
    joined = pl.DataFrame(rows, schema, orient="row").join(lists, "article", "left", maintain_order="left")
    return joined.drop("article").with_columns(pl.col("terms", "weights", "is_name").fill_null([]))
