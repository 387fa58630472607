"""The `concepts` stage: weigh a collection's terms, and rank its sentences by them."""

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.concepts.model import weigh
from themeflow.etl.topics.concepts.shortlist import rank_sentences
from themeflow.etl.topics.concepts.words import read_words


def concepts(inputs: Inputs) -> Frames:
    weights = weigh(inputs)
    return {"concepts": weights, "candidates": rank_sentences(showable(inputs), weights)}


def showable(inputs: Inputs) -> pl.DataFrame:
    """The usable sentences of the articles that are on topic, in the order of the story."""
    on_topic = inputs["origins"].filter("on_topic")["document_id"].to_list()
    return inputs.shared(read_words).sentences.filter("usable", pl.col("document_id").is_in(on_topic))
