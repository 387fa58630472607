"""Articles as weighted bags of stems, with no parse.

A word weighs more in the title or the opening, and when it is rare in the shipped background. The heap's own counts
matter only a little, so that a heap that is all one story keeps its common words.
"""

from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from typing import cast

import numpy as np
import polars as pl

from themeflow.etl.language.stems import stem
from themeflow.etl.topics.grouping.bags import TERMS, Bags, term_of
from themeflow.etl.topics.grouping.settings import Settings
from themeflow.etl.topics.signatures import background
from themeflow.types import Article

_LEAD_WORDS = 60
# The opening of a very long text says what it is about, and bounds the work.
_MOST_CHARACTERS = 12_000
_ARTICLES_AT_ONCE = 500


def count_words(articles: Sequence[Article]) -> pl.DataFrame:
    """`article, stem, term, word, before, count, capitals, first, title, background` for each content stem.

    `word` is its first spelling and `first` its first place. `before` is the word before its first use in the text,
    `capitals` the share of its uses there that are capitalized, `title` whether the title has it, and `background`
    the number of background articles that do.
    """
    starts = range(0, len(articles), _ARTICLES_AT_ONCE)
    counts = pl.concat(_count(articles[start : start + _ARTICLES_AT_ONCE], start) for start in starts)
    stems = counts["stem"].unique()
    counts = counts.join(pl.DataFrame([stems, pl.Series("term", list(map(term_of, stems)), pl.Int32)]), "stem")
    return counts.join(_background_stems(), on="stem", how="left").fill_null(0).sort("article", "stem")


def _count(articles: Sequence[Article], start: int) -> pl.DataFrame:
    parts = [
        (number, title, text[:_MOST_CHARACTERS])
        for number, article in enumerate(articles, start)
        for title, text in ((True, article.title or ""), (False, article.text))
    ]
    unaccented = pl.col("text").str.normalize("NFKD").str.replace_all(r"\p{M}|n['’]t\b|['’](s|re|ve|ll)\b", "")
    words = (
        pl.DataFrame(parts, ["article", "title", "text"], orient="row")
        .select("article", "title", written=unaccented.str.extract_all(r"\p{L}[\p{L}\p{N}]+"))
        .explode("written")
        .drop_nulls()
        .with_columns(word=pl.col("written").str.to_lowercase(), place=pl.int_range(pl.len()).over("article"))
        .with_columns(before=pl.when(pl.col("place") > 0).then(pl.col("word").shift()))
        # In news, a mine is seldom a pronoun.
        .filter(~pl.col("word").is_in(sorted(_stop_words() - {"mine"})))
        .with_columns(capital=pl.when(~pl.col("title")).then(pl.col("word") != pl.col("written")))
    )
    return (
        _with_stems(words, "word")
        .group_by("article", "stem")
        .agg(
            word=pl.col("word").get(pl.col("place").arg_min()),
            before=pl.col("before").get((pl.col("place") + pl.col("title") * _MOST_CHARACTERS).arg_min()),
            count=pl.len(),
            capitals=pl.mean("capital"),
            first=pl.min("place"),
            title=pl.any("title"),
        )
    )


@cache
def _stop_words() -> frozenset[str]:
    """spaCy's, read from their module alone: importing its package would take two seconds and 100 MB."""
    package = Path(str(cast(ModuleSpec, find_spec("spacy")).origin)).parent
    return frozenset(run_path(str(package / "lang" / "en" / "stop_words.py"))["STOP_WORDS"])


def _with_stems(frame: pl.DataFrame, column: str) -> pl.DataFrame:
    stems = [(word, stem(word)) for word in frame[column].unique()]
    return frame.join(pl.DataFrame(stems, {column: pl.String, "stem": pl.String}, orient="row"), on=column)


@cache
def _background_stems() -> pl.DataFrame:
    """The empty stem has the number of background articles."""
    words = _with_stems(background().filter(pl.col("length") == 1), "term")
    return words.group_by("stem").agg(background=pl.max("document_count"))


def weigh_words(counts: pl.DataFrame, settings: Settings, earlier: Bags | None = None) -> pl.DataFrame:
    """Each article's heaviest words, with a `weight` that makes it a vector of length 1.

    Rarity is judged mostly in general news: in a heap that is all one story, that story's words are the commonest.
    The `earlier` articles count as part of the heap.
    """
    total = _background_stems().filter(pl.col("stem") == "")["background"].item()
    having, heap = pl.len().over("stem"), pl.n_unique("article")
    if earlier is not None:
        having += pl.Series(np.bincount(earlier.words.indices, minlength=TERMS)[counts["term"].to_numpy()])
        heap += len(earlier.days)
    in_heap = (having / (total + heap)).clip(upper_bound=settings.commonest)
    share = ((pl.col("background") + 1) / total + in_heap).clip(upper_bound=0.99)
    weight = (1 + pl.col("count").log()) * -share.log() * (1 + settings.lead_boost * (pl.col("first") < _LEAD_WORDS))
    return (
        counts.with_columns(weight=weight.round(6))
        .filter(pl.col("weight").rank("ordinal", descending=True).over("article") <= settings.terms)
        .with_columns(pl.col("weight") / (pl.col("weight") ** 2).sum().over("article").sqrt())
    )
