"""Choose the settings of `ingest --group`.

tac2010 is held out, and Multi-News, whose terms are non-commercial, is only measured.
Each corpus is tried whole, thinned to stories of uneven sizes, in several batches, and a few stories at a time.
The measure is B-cubed F1, which unlike NMI has a meaning for a heap of one story.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import polars as pl

from themeflow.errors import UnusableFileError
from themeflow.etl.readers import find_files, read_file
from themeflow.etl.topics.grouping.bags import Bags, Labels, describe
from themeflow.etl.topics.grouping.clusters import NEW, cluster
from themeflow.etl.topics.grouping.settings import Settings
from themeflow.etl.topics.grouping.words import count_words, weigh_words
from themeflow.types import Article
from training.corpora import topic_folders
from training.recipes import Content

_START = Settings(0.09, 0.15, 0.16, 0.3, 150, 0.05, 0.8, 120.0)
_CHOICES: dict[str, tuple[Any, ...]] = {
    "attraction": (0.13, 0.2, 0.25),
    "lead_boost": (0.0, 0.7),
    "terms": (100, 250),
    "distant": (0.65, 1.0),
    "days": (365.0,),
    "leniency": (0.08, 0.22),
}


@dataclass(frozen=True)
class Heap:
    """Articles in their order of arrival, and the topic of each."""

    articles: Sequence[Article]
    topics: Sequence[str]
    batches: int = 1

    @cached_property
    def counts(self) -> pl.DataFrame:
        return count_words(self.articles)

    def part(self, places: Sequence[int], batches: int = 1) -> "Heap":
        return Heap([self.articles[place] for place in places], [self.topics[place] for place in places], batches)

    def grouped(self, settings: Settings) -> Labels:
        labels = np.full(len(self.articles), NEW)
        for batch in range(1, self.batches + 1):
            end = len(labels) * batch // self.batches
            weighted = weigh_words(self.counts.filter(pl.col("article") < end), settings)
            labels[:end] = cluster(Bags.of(describe(self.articles[:end], weighted)), labels[:end], settings)
        return labels


def read_heap(corpus: Path) -> Heap:
    """A corpus's articles, shuffled."""
    found: list[tuple[Article, str]] = []
    for file in (file for folder in topic_folders(corpus) for file in find_files(folder)):
        with suppress(UnusableFileError):
            found.extend((article, file.parent.name) for article in read_file(file))
    random.Random(0).shuffle(found)
    return Heap([article for article, _ in found], [topic for _, topic in found])


def b_cubed(topics: Sequence[str], labels: Labels) -> float:
    both, by_topic, by_label = Counter(zip(topics, labels, strict=True)), Counter(topics), Counter(labels)
    precision = sum(count**2 / by_label[label] for (_, label), count in both.items()) / len(topics)
    recall = sum(count**2 / by_topic[topic] for (topic, _), count in both.items()) / len(topics)
    return 2 * precision * recall / (precision + recall)


def _trials(heap: Heap) -> Iterator[tuple[str, Heap]]:
    chance = random.Random(0)
    names = sorted(set(heap.topics))
    places = {name: [place for place, topic in enumerate(heap.topics) if topic == name] for name in names}
    uneven = sorted(place for name in names for place in places[name][: chance.choice((1, 1, 2, 4, 10, 25))])
    yield "whole", heap.part(sorted(place for name in names for place in places[name][:12]))
    yield "uneven", heap.part(uneven, batches=2)
    for stories in (1, 1, 2, 3):
        yield "small", heap.part(sorted(place for name in chance.sample(names, stories) for place in places[name]))


def choose(trials: Sequence[tuple[str, Heap]]) -> Settings:
    """One pass over the settings, each tried with its own best threshold."""

    @cache
    def score(settings: Settings) -> float:
        scores: dict[str, list[float]] = {}
        for kind, heap in trials:
            scores.setdefault(kind, []).append(b_cubed(heap.topics, heap.grouped(settings)))
        return fmean(map(fmean, scores.values()))

    def with_best_threshold(settings: Settings) -> Settings:
        for step in (-0.01, 0.01):
            while score(moved := replace(settings, threshold=round(settings.threshold + step, 2))) > score(settings):
                settings = moved
        return settings

    best = with_best_threshold(_START)
    for name, values in _CHOICES.items():
        best = max([best, *(with_best_threshold(replace(best, **{name: value})) for value in values)], key=score)
    return best


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    return [asdict(choose([trial for corpus in corpora for trial in _trials(read_heap(data / corpus))]))]
