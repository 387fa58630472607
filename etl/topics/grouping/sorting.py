"""From new articles to the names of their stories."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from themeflow.etl.topics.grouping.bags import Bags, describe
from themeflow.etl.topics.grouping.clusters import NEW, cluster, within_reach
from themeflow.etl.topics.grouping.names import name_stories
from themeflow.etl.topics.grouping.settings import shipped_rivalry, shipped_settings
from themeflow.etl.topics.grouping.words import count_words, weigh_words
from themeflow.types import Article


def describe_articles(articles: Sequence[Article]) -> pl.DataFrame:
    return describe(articles, weigh_words(count_words(articles), shipped_settings()))


def sort_articles(
    new: Iterable[Article], placed: pl.DataFrame | None = None, taken: Iterable[str] = ()
) -> pl.DataFrame:
    """Each new article as `describe` has it, with its `collection`: one of `placed`, or a name that is not `taken`.

    `placed` has such rows for the earlier articles, whose text is not needed.
    """
    # Copies count once, and the order comes from content alone.
    articles = list({a.document_id: a for a in sorted(new, key=lambda a: (a.document_id, a.title or ""))}.values())
    settings = shipped_settings()
    old = None if placed is None or placed.is_empty() else Bags.of(placed)
    weighted = weigh_words(count_words(articles), settings, old)
    described = describe(articles, weighted)
    bags, known, stories = Bags.of(described), np.full(len(articles), NEW), []
    if old is not None and placed is not None:
        homes = placed["collection"]
        rows = within_reach(old, homes.rank("dense").to_numpy().astype(np.int64) - 1, bags, settings)
        near = placed.select("document_id", "collection", row=pl.int_range(pl.len()))[rows].sort(pl.all())
        stories, taken = near["collection"].unique().sort().to_list(), [*taken, *homes.unique()]
        bags = old.take(near["row"].to_numpy()).then(bags)
        known = np.concatenate([near["collection"].rank("dense").to_numpy().astype(np.int64) - 1, known])
    heap = len(articles) + (0 if old is None else len(old.days))
    labels = cluster(bags, known, settings, shipped_rivalry(), heap)[-len(articles) :]
    founded = [story for story, _ in Counter(labels.tolist()).most_common() if story >= len(stories)]
    weighted = weighted.with_columns(story=pl.lit(pl.Series(labels)).gather(pl.col("article")))
    names = dict(enumerate(stories)) | name_stories(weighted.filter(pl.col("story") >= len(stories)), founded, taken)
    return described.with_columns(collection=pl.Series([names[story] for story in labels.tolist()]))
