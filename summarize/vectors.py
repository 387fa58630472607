"""Tf-idf vectors of a collection's sentences."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from themeflow.etl.signatures import background
from themeflow.summarize.collection import Collection

Rows = NDArray[np.intp]
Floats = NDArray[np.float64]
# Scores are rounded to so many places before they are compared, so that ties do not hang on a platform's last bits.
PLACES = 9


@dataclass(frozen=True)
class Weighting:
    """How terms are weighed. An instance can be passed to `Collection.shared`.

    A content word weighs its inverse document frequency in general news, to `idf_power`. A function word weighs
    `function_words`, and a pair of adjacent words weighs `pairs` times the mean of its two.
    """

    idf_power: float = 1.0
    function_words: float = 0.0
    pairs: float = 0.0

    def __call__(self, collection: Collection) -> csr_array:
        return tf_idf(collection.sentences, collection.shared(_words), self)


def sentence_vectors(collection: Collection) -> csr_array:
    """Plain tf-idf over content words: a row of unit length for each row of `collection.sentences`."""
    return collection.shared(Weighting())


def tf_idf(sentences: pl.DataFrame, words: pl.DataFrame, weighting: Weighting) -> csr_array:
    """A unit row for each sentence, or a zero row if it has no term. `words` is as `sentence_words.sql` gives it."""
    counts = background().filter(pl.col("length") == 1).select(lemma="term", documents="document_count")
    total = counts.filter(pl.col("lemma") == "")["documents"].item()
    idf = ((total + 1) / (pl.col("documents").fill_null(0) + 1)).log()
    rows = sentences.select("sentence_id").with_row_index("row")
    singles = (
        words.join(rows, on="sentence_id", maintain_order="left")
        .join(counts, on="lemma", how="left", maintain_order="left")
        .select(
            "row",
            term="lemma",
            weight=pl.when("stop").then(weighting.function_words).otherwise(idf**weighting.idf_power),
        )
    )
    pairs = singles.select(
        "row",
        term=pl.when(pl.col("row") == pl.col("row").shift()).then(pl.col("term").shift() + " " + pl.col("term")),
        weight=weighting.pairs * (pl.col("weight").shift() + pl.col("weight")) / 2,
    )
    terms = pl.concat([singles, pairs.drop_nulls()]).filter(pl.col("weight") > 0)
    columns = terms["term"].rank("dense").to_numpy().astype(np.intp) - 1
    shape = (sentences.height, int(columns.max(initial=0)) + 1)
    vectors = csr_array((terms["weight"].to_numpy(), (terms["row"].to_numpy(), columns)), shape=shape)
    vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
    return vectors


def cosines(vectors: csr_array, rows: Rows, others: Rows | None = None) -> Floats:
    """The dense matrix of cosines between `rows` and `others`, or among `rows`."""
    products: Floats = (vectors[rows] @ vectors[rows if others is None else others].T).toarray()
    return products.round(PLACES)


def centrality(vectors: csr_array) -> Floats:
    """Each sentence's mean cosine with all of them, in linear time."""
    means: Floats = vectors @ vectors.sum(axis=0) / vectors.shape[0]
    return means.round(PLACES)


def _words(collection: Collection) -> pl.DataFrame:
    return collection.sql("sentence_words")
