"""A collection's text as arrays, with one entry for each word that `stems` finds."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.language.furniture import notices
from themeflow.etl.language.stems import WORD, stem
from themeflow.etl.stage import Inputs

Indexes = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Words:
    """`sentences` and `tokens` are in the order of the story; their `article` and `sentence` are row numbers.

    For each word, `stem` indexes `vocabulary`, and `sentence` and `token` are rows of those frames.
    """

    sentences: pl.DataFrame
    tokens: pl.DataFrame
    vocabulary: list[str]
    stem: Indexes
    sentence: Indexes
    token: Indexes

    @cached_property
    def article(self) -> Indexes:
        return numbers(self.sentences["article"])[self.sentence]

    def trigrams(self) -> tuple[Indexes, Indexes]:
        """A number for each run of three words in a sentence, and the place of its first word."""
        size = len(self.vocabulary)
        places = np.flatnonzero(self.sentence[:-2] == self.sentence[2:])
        return (self.stem[places] * size + self.stem[places + 1]) * size + self.stem[places + 2], places


def numbers(column: pl.Series) -> Indexes:
    return column.to_numpy().astype(np.intp)


def totals(groups: Indexes, values: Floats | Flags | Indexes | None, size: int) -> Floats:
    """The sum of the values in each group, or without values the number of its members."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def read_words(inputs: Inputs) -> Words:
    articles = inputs["documents"].select("document_id").with_row_index("article")
    sentences = inputs["sentences"].join(articles, "document_id").sort("article", "position").with_row_index("sentence")
    length = pl.col("text").str.len_chars().cast(pl.Int64) + 1
    starts = sentences.select("sentence_id", "sentence", offset=length.cum_sum() - length)
    tokens = inputs["tokens"].join(starts, "sentence_id").sort("sentence", "position")
    pieces = list(WORD.finditer(" ".join(sentences["text"].to_list())))
    stems = list(map(stem, map(re.Match.group, pieces)))
    ids = {own: number for number, own in enumerate(dict.fromkeys(stems))}
    token = (
        np.searchsorted(numbers(tokens["offset"] + tokens["start_char"]), list(map(re.Match.start, pieces)), "right")
        - 1
    )
    stem_ids = np.array([ids[own] for own in stems], dtype=np.intp)
    return Words(sentences, tokens, list(ids), stem_ids, numbers(tokens["sentence"])[token], token)


def reporting(inputs: Inputs) -> pl.DataFrame:
    """The usable sentences, less those of pages that are only a site's notice, and so no story."""
    words = inputs.shared(read_words)
    return words.sentences.filter("usable", ~pl.col("document_id").is_in(notices(words.sentences, words.tokens)))
