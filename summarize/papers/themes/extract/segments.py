"""EM3: choose one sentence for each label of the segments."""

import polars as pl

from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.extract.relations import by_relations
from themeflow.summarize.papers.themes.extract.signatures import normalized_scores
from themeflow.summarize.vectors import Floats


def by_segments(collection: Collection) -> Floats:
    """First each label's best sentence by EM2's score, in the labels' order. Then their second best, and so on."""
    turns = (
        collection.sentences.lazy()
        .with_columns(relations=collection.shared(by_relations))
        .filter("usable")
        .join(collection.sql("topics/label_ranks").lazy(), on="sentence_id")
        .sort(-pl.col("relations"), "position", "sentence_id")
        .with_columns(turn=pl.int_range(pl.len()).over("rank"))
        .sort("turn", "rank")
        .select("sentence_id", score=pl.len() - pl.int_range(pl.len()))
    )
    return normalized_scores(collection, turns.collect())
