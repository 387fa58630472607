"""EM4, after Harabagiu and Maiorano (2002): choose the sentences that match the most important templates."""

import polars as pl

from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.extract.signatures import normalized_scores
from themeflow.summarize.vectors import Floats

# A template is one frame as one sentence fills it.
_TEMPLATE = ("frame", "sentence_id", "target")


def by_templates(collection: Collection) -> Floats:
    """The importance of each sentence's best template, over the highest."""
    templates = template_importance(collection.sql("topics/frame_fills"))
    return normalized_scores(collection, templates.group_by("sentence_id").agg(score=pl.max("importance")))


def template_importance(fills: pl.DataFrame) -> pl.DataFrame:
    """For each template, the sum over its slots of how often the filler fills that slot or one of another template.

    Two fillers are the same snippet if their heads have the same lemma.
    """
    distinct = fills.unique([*_TEMPLATE, "slot", "lemma"])
    frequency = 1 + pl.len().over("lemma") - pl.len().over("lemma", *_TEMPLATE)
    return distinct.with_columns(frequency=frequency).group_by(_TEMPLATE).agg(importance=pl.sum("frequency"))
