"""Build the trigram model that CM2 uses."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from themeflow.etl.annotate.cuts.deletion import has_word
from themeflow.summarize.papers.themes.compress.trigrams import END, START, UNKNOWN, model_word
from training.corpora import training_topics
from training.recipes import Content

DISCOUNT = 0.75
# An n-gram is kept only if so many topics use it, so that the model holds common phrases and no story's wording.
FEWEST_TOPICS = 3


def estimate(sentences: pl.DataFrame, fewest_topics: int = FEWEST_TOPICS) -> pl.DataFrame:
    """Interpolated absolute discounting over `topic, words`. The mass of pruned n-grams goes to the shorter context."""
    padded = pl.concat_list(pl.lit([START, START]), "words", pl.lit([END]))
    words = sentences.select("topic", word=padded).explode("word")
    common = (pl.col("topic").n_unique().over("word") >= fewest_topics) | pl.col("word").is_in([START, END])
    word = pl.col("word")
    seen = (
        words.with_columns(word=pl.when(common).then(word).otherwise(pl.lit(UNKNOWN)))
        .with_columns(one=word.shift(1), two=word.shift(2) + " " + word.shift(1))
        .filter(word != START)
    )
    lower = seen.group_by(gram="word").agg(probability=pl.len() / seen.height)
    grams, backoffs = [lower], []
    for context, shorter in (("one", word), ("two", pl.col("one") + " " + word)):
        kept = (
            seen.group_by(context=context, gram=pl.col(context) + " " + word, shorter=shorter)
            .agg(count=pl.len(), topics=pl.n_unique("topic"))
            .with_columns(own=(pl.col("count") - DISCOUNT) / pl.sum("count").over("context"))
            .filter(pl.col("topics") >= fewest_topics)
            .with_columns(backoff=1 - pl.sum("own").over("context"))
            .join(lower.select(shorter="gram", lower="probability"), on="shorter")
        )
        lower = kept.select("gram", probability=pl.col("own") + pl.col("backoff") * pl.col("lower"))
        grams.append(lower)
        backoffs.append(kept.group_by(gram="context").agg(pl.first("backoff")))
    table = pl.concat(grams).join(pl.concat(backoffs), on="gram", how="full", coalesce=True)
    return table.with_columns(pl.col("probability", "backoff").log10().round(2).cast(pl.Float32)).sort("gram")


def _sentences(data: Path, corpora: Sequence[str]) -> pl.DataFrame:
    tokens = pl.concat(
        topic.inputs["tokens"].select("sentence_id", "position", "text", topic=pl.lit(topic.name))
        for topic in training_topics(data, corpora=corpora)
    )
    # An article may belong to two topics.
    tokens = tokens.unique(["sentence_id", "position"], keep="first", maintain_order=True)
    forms = {text: model_word(text) for text in tokens["text"].unique() if has_word(text)}
    words = tokens.with_columns(words=pl.col("text").replace_strict(forms, default=None)).drop_nulls("words")
    return words.group_by("topic", "sentence_id", maintain_order=True).agg("words")


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [estimate(_sentences(data, corpora))]
