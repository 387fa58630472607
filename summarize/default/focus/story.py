"""A collection's sentences as stems, which is all that a request sees of their language."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.language.keys import content, keys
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
    def words(self) -> list[frozenset[str]]:
        """The keys of each sentence's content words, and of the names that its references stand for."""
        return [content(keys(f"{text} {names}")) for text, names in self.sentences["text", "referents"].iter_rows()]

    @cached_property
    def uses(self) -> Uses:
        return find_uses(self.sentences["text"].to_list())

    @cached_property
    def spread(self) -> dict[str, float]:
        """The share of the articles that have each key."""
        pairs = {
            (word, article) for words, article in zip(self.words, self.article.tolist(), strict=True) for word in words
        }
        articles = int(self.article[-1]) + 1
        return {word: count / articles for word, count in Counter(word for word, _ in pairs).items()}

    def by_article(self, values: Floats, article: Indexes) -> Floats:
        """For each term, the sum over articles of the best value among the sentences that have it."""
        uses = self.uses
        places, place = np.unique(uses.term * len(article) + article[uses.wording], return_inverse=True)
        best = np.zeros(len(places))
        np.maximum.at(best, place, values[uses.wording])
        return np.bincount(places // len(article), best, len(uses.terms)).astype(np.float64)


def read_story(collection: Collection) -> Story:
    return Story(collection.sql("focus/sentences"))
