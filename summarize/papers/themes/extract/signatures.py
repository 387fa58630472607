"""EM1: choose the sentences with the most weight of topic signature terms."""

import numpy as np
import polars as pl

from themeflow.etl.topics.signatures import term_occurrences
from themeflow.summarize.collection import Collection
from themeflow.summarize.vectors import Floats


def by_signatures(collection: Collection) -> Floats:
    """The total weight of the terms in each sentence, over the highest such total."""
    terms = term_occurrences(collection.sql("topics/tokens")).select("sentence_id", "term", "length").unique()
    found = terms.join(collection.sql("topics/signature"), on=["term", "length"]).sort("term")
    return normalized_scores(collection, found.group_by("sentence_id").agg(score=pl.sum("weight")))


def normalized_scores(collection: Collection, scored: pl.DataFrame) -> Floats:
    """`sentence_id, score` as a score for each row, with the highest at 1. A sentence that is left out gets 0."""
    placed = collection.sentences.select("sentence_id").join(scored, "sentence_id", "left", maintain_order="left")
    scores = placed["score"].fill_null(0).to_numpy().astype(np.float64)
    return scores / (scores.max(initial=0) or 1)
