"""From new articles to the names of their stories."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from themeflow.etl.topics.grouping.clusters import NEW, cluster
from themeflow.etl.topics.grouping.names import name_stories
from themeflow.etl.topics.grouping.settings import shipped_settings
from themeflow.etl.topics.grouping.words import count_words, weigh_words
from themeflow.types import Article


def sort_articles(
    new: Iterable[Article], placed: Sequence[tuple[Article, str]] = (), taken: Iterable[str] = ()
) -> dict[str, str]:
    """The story of each new article, by `document_id`: one of those in `placed`, or one with a name not yet `taken`."""
    old = sorted(placed, key=lambda pair: (pair[0].document_id, pair[1], pair[0].title or ""))
    # Copies count once, and the order comes from content alone.
    fresh = {a.document_id: a for a in sorted(new, key=lambda a: (a.document_id, a.title or ""))}
    articles = [*(article for article, _ in old), *fresh.values()]
    numbers = {name: number for number, name in enumerate(sorted({name for _, name in old}))}
    known = np.array([*(numbers[name] for _, name in old), *[NEW] * len(fresh)])
    counts, settings = count_words(articles), shipped_settings()
    labels = cluster(articles, counts, known, settings)
    founded = [story for story, _ in Counter(labels.tolist()).most_common() if story >= len(numbers)]
    weighted = weigh_words(counts, settings).with_columns(story=pl.lit(pl.Series(labels)).gather(pl.col("article")))
    names = dict(enumerate(numbers)) | name_stories(
        weighted.filter(pl.col("story") >= len(numbers)), founded, [*taken, *numbers]
    )
    return {document_id: names[story] for document_id, story in zip(fresh, labels[len(old) :].tolist(), strict=True)}
