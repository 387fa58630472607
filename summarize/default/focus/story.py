"""A collection's sentences with the terms that they use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.topics.concepts.coverage import Uses, find_uses
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.search import Indexes

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Story:
    """`sentences` are rows of `focus/sentences.sql`."""

    sentences: pl.DataFrame

    @cached_property
    def article(self) -> Indexes:
        return self.sentences["document_id"].rle_id().to_numpy().astype(np.intp)

    @cached_property
    def uses(self) -> Uses:
        return find_uses(self.sentences["text"].to_list())

    def by_article(self, values: Floats, article: Indexes) -> Floats:
        """For each term, the sum over articles of the best value among the sentences that have it."""
        uses = self.uses
        places, place = np.unique(uses.term * len(article) + article[uses.wording], return_inverse=True)
        best = np.zeros(len(places))
        np.maximum.at(best, place, values[uses.wording])
        return np.bincount(places // len(article), best, len(uses.terms)).astype(np.float64)


def read_story(collection: Collection) -> Story:
    return Story(collection.sql("focus/sentences"))
