"""Which articles are copies of one another, and which story each tells.

Articles share an origin when most of the shorter one's runs of three words are in the other, so a new headline or lead
hides no copy. An origin counts once in every statistic. Origins are sorted into stories as a heap is, but with a lower
bar: the user has put them together, so only those with next to nothing in common are parted.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.concepts.words import Indexes, Words, numbers, read_words, reporting, totals
from themeflow.etl.topics.grouping.bags import Bags, Labels, describe
from themeflow.etl.topics.grouping.clusters import NEW, cluster
from themeflow.etl.topics.grouping.settings import shipped_settings
from themeflow.etl.topics.grouping.words import count_words, weigh_words
from themeflow.types import Article

# Two articles are versions of one when they share this much of the shorter one's runs of three words.
_COPY = 0.6
_SUSPECTS = 3
# The mean similarity of two groups of articles below which they are two stories.
_UNRELATED = 0.05
_FEW = 50


def origins(inputs: Inputs) -> Frames:
    ids = inputs["documents"]["document_id"]
    words = inputs.shared(read_words)
    origin = _earliest_versions(words, len(ids))
    story = _stories(inputs, origin)
    columns = {"origin_id": ids.gather(origin), "on_topic": story == 0, "story": story.astype(np.int32)}
    return {"origins": pl.DataFrame({"document_id": ids, **columns})}


def _earliest_versions(words: Words, size: int) -> Indexes:
    """Each article is compared only with the few in which most of its phrases first appeared."""
    keys, places = words.trigrams()
    article = words.article[places]
    _, first, phrase = np.unique(keys, return_index=True, return_inverse=True)
    phrases = [np.unique(own) for own in np.split(phrase, np.searchsorted(article, np.arange(1, size)))]
    origin = np.arange(size)
    for number, own in enumerate(phrases[:size]):
        owners = article[first[own]]
        earlier, votes = np.unique(owners[owners < number], return_counts=True)
        for other in earlier[np.argsort(-votes, kind="stable")[:_SUSPECTS]]:
            shared = len(np.intersect1d(own, phrases[other], assume_unique=True))
            if shared >= _COPY * min(len(own), len(phrases[other])):
                origin[number] = origin[other]
                break
    return origin


def _stories(inputs: Inputs, origin: Indexes) -> Indexes:
    """Each article's story, numbered by how many origins tell it, then by its length, then by which began first."""
    distinct, voice = np.unique(origin, return_inverse=True)
    if len(distinct) < 2:
        return np.zeros_like(origin)
    titles = dict(inputs["headings"].select("document_id", "title").iter_rows())
    texts = inputs["documents"].select("document_id", "text")[distinct].iter_rows()
    labels = part_stories([Article(text, id, title=titles[id]) for id, text in texts])
    _, first, group = np.unique(labels, return_index=True, return_inverse=True)
    if len(first) < 2:
        return np.zeros_like(origin)
    prose = inputs.shared(reporting)
    length = totals(numbers(prose["article"]), numbers(prose["text"].str.len_chars()), len(origin))[distinct]
    order = np.lexsort((first, -totals(group, length, 0), -totals(group, length > 0, 0)))
    return np.argsort(order)[group][voice]


def part_stories(articles: Sequence[Article]) -> Labels:
    """A number that the articles of one story share. Dates do not count: a story may be taken up years later."""
    settings = replace(shipped_settings(), threshold=_UNRELATED, leniency=0, distant=1)
    bags = Bags.of(describe(articles, weigh_words(count_words(articles), settings)))
    if len(articles) <= _FEW and (words := bags.compact().words.toarray()).dot(words.T).min() > _UNRELATED:
        return np.zeros(len(articles), np.int64)  # no two are unrelated, so no two groups can be
    return cluster(bags, np.full(len(articles), NEW), settings)
