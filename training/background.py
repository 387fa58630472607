"""Build the background counts for topic signatures."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from themeflow.etl.topics.signatures import count_terms
from training.corpora import training_topics
from training.recipes import Content


def count_background(tokens: pl.DataFrame) -> pl.DataFrame:
    """Every word, and the phrases that occur more than once. The totals count those that are left out too."""
    counts = count_terms(tokens).drop("pos")
    totals = counts.group_by("length").agg(pl.sum("count"))
    totals = totals.with_columns(term=pl.lit(""), document_count=tokens["document_id"].n_unique())
    kept = counts.filter((pl.col("length") == 1) | (pl.col("count") > 1))
    table = pl.concat([kept, totals], how="diagonal_relaxed")
    return table.cast({"count": pl.Int32, "document_count": pl.Int32}).sort("term", "length")


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    parsed = pl.concat(topic.inputs["tokens"] for topic in training_topics(data, corpora=corpora))
    # An article may belong to two topics.
    return [count_background(parsed.unique(["sentence_id", "position"], maintain_order=True))]
