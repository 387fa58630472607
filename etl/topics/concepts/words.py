"""A collection's text as arrays, with one entry for each word that `stems` finds."""

import re
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl.language.furniture import notices
from themeflow.etl.language.stems import WORD, stem
from themeflow.etl.stage import Inputs

Indexes = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
_WORDS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Words:
    """`sentences` and `tokens` are in the order of the story; a sentence's `article` is a row number.

    For each word, `stem` indexes `vocabulary`, and `sentence` and `token` are rows of those frames.
    `tokens` gives the columns that it is asked for.
    """

    sentences: pl.DataFrame
    tokens: Callable[..., pl.DataFrame]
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
    order, sentence, beginnings = _places(inputs, starts)
    found = WORD.finditer(" ".join(sentences["text"].to_list()))
    ids: dict[str, int] = {}
    stems, offsets = array("q"), array("q")
    while pieces := list(islice(found, _WORDS_AT_ONCE)):
        stems.extend([ids.setdefault(own, len(ids)) for own in map(stem, map(re.Match.group, pieces))])
        offsets.extend(map(re.Match.start, pieces))
    token = np.searchsorted(beginnings, offsets, "right") - 1

    def tokens(*columns: str) -> pl.DataFrame:
        return inputs.select("tokens", *columns)[order]

    return Words(sentences, tokens, list(ids), np.array(stems, np.intp), sentence[token], token)


def _places(inputs: Inputs, starts: pl.DataFrame) -> tuple[Indexes, Indexes, Indexes]:
    """The rows of `tokens` in the order of the story, with the sentence of each and its offset in the whole text."""
    runs = inputs.select("tokens", "sentence_id")["sentence_id"].rle().struct.unnest()
    runs = runs.join(starts, left_on="value", right_on="sentence_id", how="left", maintain_order="left")
    sentence = numbers(runs["sentence"].cast(pl.Int64).fill_null(-1)).repeat(numbers(runs["len"]))
    position, start = map(numbers, inputs.select("tokens", "position", "start_char"))
    order = np.lexsort((position, sentence))[(sentence < 0).sum() :]
    return order, sentence[order], numbers(starts["offset"])[sentence[order]] + start[order]


def reporting(inputs: Inputs) -> pl.DataFrame:
    """The usable sentences, less those of pages that are only a site's notice, and so no story."""
    words = inputs.shared(read_words)
    return words.sentences.filter("usable", ~pl.col("document_id").is_in(notices(words.sentences, inputs["tokens"])))
