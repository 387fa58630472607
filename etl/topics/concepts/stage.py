"""The `concepts` stage: weigh a collection's terms, and rank its sentences by them."""

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.concepts.model import weigh
from themeflow.etl.topics.concepts.shortlist import rank_sentences
from themeflow.etl.topics.concepts.words import read_words, reporting

# A further story is offered by so many first sentences of each article, and by so many in all.
_OPENING = 5
_FURTHER = 40
# Among more independent articles than this, a lone one is a stray and no story to tell.
_FEW_ARTICLES = 4


def concepts(inputs: Inputs) -> Frames:
    weights = weigh(inputs)
    ranked = pl.concat([rank_sentences(showable(inputs), weights).select("sentence_id"), _further_stories(inputs)])
    return {"concepts": weights, "candidates": ranked.with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.Int32))}


def showable(inputs: Inputs) -> pl.DataFrame:
    """The usable sentences of the articles that are on topic, in the order of the story."""
    on_topic = inputs["origins"].filter("on_topic")["document_id"].to_list()
    return inputs.shared(read_words).sentences.filter("usable", pl.col("document_id").is_in(on_topic))


def _further_stories(inputs: Inputs) -> pl.DataFrame:
    """The opening sentences of the other stories that are worth telling: story by story, and leads first."""
    voices = pl.col("origin_id").n_unique()
    told = inputs["origins"].filter(~pl.col("on_topic"), (voices.over("story") > 1) | (voices <= _FEW_ARTICLES))
    if told.is_empty():
        return inputs["sentences"].select("sentence_id").clear()
    place = pl.int_range(pl.len())
    return (
        inputs.shared(reporting)
        .join(told, "document_id", maintain_order="left")
        .with_columns(place=place.over("article"))
        .filter(pl.col("place") < _OPENING)
        .sort("story", "place", "article")
        .unique("text", keep="first", maintain_order=True)
        .filter(place.over("story") < _FURTHER)
        .select("sentence_id")
    )
