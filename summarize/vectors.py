"""Tf-idf vectors of a collection's sentences."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from themeflow.etl.topics.signatures import background
from themeflow.summarize.collection import Collection

Rows = NDArray[np.intp]
Floats = NDArray[np.float64]
# Scores are rounded to so many places before they are compared, so that ties do not hang on a platform's last bits.
PLACES = 9


@dataclass(frozen=True)
class Weighting:
    """A content word weighs its idf in general news to `idf_power`, and a function word weighs `function_words`.

    Either is multiplied by the share of the collection's articles that have it, to `spread_power`.
    """

    idf_power: float = 1.0
    function_words: float = 0.0
    spread_power: float = 0.0


@dataclass(frozen=True)
class Terms:
    """`counts` has a row for each sentence and a column for each lemma; the rest describe the columns."""

    counts: csr_array
    idf: Floats
    stop: NDArray[np.bool_]
    spread: Floats

    def weights(self, weighting: Weighting) -> Floats:
        rarity = np.where(self.stop, weighting.function_words, self.idf**weighting.idf_power)
        weights: Floats = rarity * self.spread**weighting.spread_power
        return weights

    def vectors(self, weighting: Weighting) -> csr_array:
        """A row of unit length for each sentence, or of zeros if none of its words has weight."""
        return unit_rows(self.counts * self.weights(weighting))


def sentence_terms(collection: Collection) -> Terms:
    """The terms of each row of `collection.sentences`. Ask through `Collection.shared`."""
    return count_words(collection.sentences, collection.sql("sentence_words"))


def sentence_vectors(collection: Collection) -> csr_array:
    """Plain tf-idf over content words, for each row of `collection.sentences`. Ask through `Collection.shared`."""
    return collection.shared(sentence_terms).vectors(Weighting())


def count_words(sentences: pl.DataFrame, words: pl.DataFrame) -> Terms:
    """Count `words`, which are as `sentence_words.sql` gives them."""
    news = background().filter(pl.col("length") == 1).select(lemma="term", in_news="document_count")
    total = news.filter(pl.col("lemma") == "")["in_news"].item()
    placed = words.join(sentences.select("sentence_id", "document_id").with_row_index("row"), on="sentence_id")
    vocabulary = (
        placed.group_by("lemma", "stop")
        .agg(spread=pl.n_unique("document_id") / sentences["document_id"].n_unique())
        .join(news, on="lemma", how="left")
        .with_columns(idf=((total + 1) / (pl.col("in_news").fill_null(0) + 1)).log())
        .sort("lemma", "stop")
        .with_row_index("column")
    )
    cells = placed.join(vocabulary.select("lemma", "stop", "column"), on=["lemma", "stop"])
    places = cells["row"].to_numpy(), cells["column"].to_numpy()
    counts = csr_array((np.ones(cells.height), places), shape=(sentences.height, vocabulary.height))
    return Terms(counts, vocabulary["idf"].to_numpy(), vocabulary["stop"].to_numpy(), vocabulary["spread"].to_numpy())


def unit_rows(matrix: csr_array) -> csr_array:
    """A copy with each row at unit length. A row of zeros stays one."""
    from sklearn.preprocessing import normalize

    return csr_array(normalize(matrix) if matrix.nnz else matrix)


def cosines(vectors: csr_array, rows: Rows, others: Rows | None = None) -> Floats:
    """The dense matrix of cosines between `rows` and `others`, or among `rows`."""
    products: Floats = (vectors[rows] @ vectors[rows if others is None else others].T).toarray()
    return products.round(PLACES)


def centrality(vectors: csr_array) -> Floats:
    """Each sentence's mean cosine with all of them, in linear time."""
    means: Floats = vectors @ vectors.sum(axis=0) / vectors.shape[0]
    return means.round(PLACES)
