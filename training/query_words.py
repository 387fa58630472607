"""Build the table of how rare each word is in news."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from themeflow.etl.language.keys import RAREST, keys
from training.corpora import training_topics
from training.recipes import Content

_FUNCTION = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
# The tagger takes these for content words, or splits them from their stems' spelling.
_ALSO_FUNCTION = (
    "do how why when where so then there here also just very too don doesn didn isn wasn aren t ll re ve d m"
)


def count_rarity(tokens: pl.DataFrame) -> pl.DataFrame:
    """A key that is mostly a function word has 0. Keys that are `RAREST` are left out."""
    spellings = tokens["text"].unique()
    split = pl.DataFrame({"text": spellings, "key": [keys(text) for text in spellings]})
    counts = (
        tokens.join(split, "text")
        .explode("key")
        .drop_nulls("key")
        .group_by("key")
        .agg(articles=pl.col("document_id").n_unique(), function=pl.col("pos").is_in(_FUNCTION).mean() > 0.5)
    )
    measured = (tokens["document_id"].n_unique() / pl.col("articles")).log().clip(0.5).round(2)
    rarity = pl.when(pl.col("function") & (pl.col("articles") > 2)).then(0).otherwise(measured)
    table = counts.select("key", rarity=rarity).filter(pl.col("rarity") < RAREST)
    listed = pl.DataFrame({"key": keys(_ALSO_FUNCTION)}).with_columns(rarity=0.0)
    return pl.concat([listed, table]).unique("key", keep="first").sort("key")


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [count_rarity(pl.concat(topic.inputs["tokens"] for topic in training_topics(data, corpora=corpora)))]
