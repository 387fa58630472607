"""Rebuild the background counts for topic signatures: `python -m training.background DATA`."""

import sys
from pathlib import Path

import polars as pl

from themeflow.etl.topics.signatures import BACKGROUND_PATH, count_terms
from training.corpora import training_topics


def count_background(tokens: pl.DataFrame) -> pl.DataFrame:
    """Every word, and the phrases that occur more than once. The totals count those that are left out too."""
    counts = count_terms(tokens).drop("pos")
    totals = counts.group_by("length").agg(pl.sum("count"))
    totals = totals.with_columns(term=pl.lit(""), document_count=tokens["document_id"].n_unique())
    kept = counts.filter((pl.col("length") == 1) | (pl.col("count") > 1))
    table = pl.concat([kept, totals], how="diagonal_relaxed")
    return table.cast({"count": pl.Int32, "document_count": pl.Int32}).sort("term", "length")


if __name__ == "__main__":
    parsed = pl.concat(topic.inputs["tokens"] for topic in training_topics(Path(sys.argv[1])))
    # An article may belong to two topics.
    background = count_background(parsed.unique(["sentence_id", "position"]))
    background.write_parquet(BACKGROUND_PATH, compression_level=19, statistics=False)
