"""Choose what parts like events in `ingest --group`.

ECB+ has two events of one kind in each topic, and no dates. Its topics 1 to 25 count for half of the mean B-cubed F1.
The other half is that of the corpora whose topics must stay whole, each tried with its dates and without.
"""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from themeflow.etl.topics.grouping.bags import Bags, describe
from themeflow.etl.topics.grouping.clusters import NEW, cluster
from themeflow.etl.topics.grouping.rivals import part_rivals
from themeflow.etl.topics.grouping.settings import Rivalry, shipped_settings
from themeflow.etl.topics.grouping.words import weigh_words
from themeflow.types import Article
from training.ecb import TRAINING_TOPICS
from training.grouping import Heap, b_cubed, read_heap
from training.recipes import Content

EVENTS = "gold/events"
# `apart` is set at a year and a half, and not chosen: the corpora's topics are subjects, which may pause for longer.
_START = Rivalry(apart=550.0, shared=0.5, of_one_time=0.2)
_CHOICES = {"shared": (0.45, 0.55, 0.6, 0.65), "of_one_time": (0.1, 0.4)}


def read_events(corpus: Path, topics: Iterable[int]) -> Heap:
    """The articles of ECB+, shuffled. `3ecb` and `3ecbplus` are two stories."""
    found = [
        (Article("\n\n".join(sentence["text"] for sentence in article["sentences"]), article["id"]), path.stem)
        for topic in topics
        for path in sorted(corpus.glob(f"{topic}ecb*.jsonl"))
        for article in map(json.loads, path.read_text("utf-8").splitlines())
    ]
    random.Random(0).shuffle(found)
    return Heap([article for article, _ in found], [story for _, story in found])


class _Trial:
    """A heap, clustered once."""

    def __init__(self, heap: Heap, *, dated: bool) -> None:
        bags = Bags.of(describe(heap.articles, weigh_words(heap.counts, shipped_settings()))).compact()
        self._bags = bags if dated else replace(bags, days=np.full(len(bags.days), np.nan))
        self._topics = heap.topics
        self._labels = cluster(self._bags, np.full(len(bags.days), NEW), shipped_settings(), replace(_START, shared=0))

    def score(self, rivalry: Rivalry) -> float:
        return b_cubed(self._topics, part_rivals(self._bags, self._labels, np.ones(len(self._labels), bool), rivalry))


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    events = _Trial(read_events(data / EVENTS, TRAINING_TOPICS), dated=False)
    heaps = [read_heap(data / corpus) for corpus in corpora if corpus != EVENTS]
    wholes = [_Trial(heap, dated=dated) for heap in heaps for dated in (True, False)]

    @cache
    def score(rivalry: Rivalry) -> float:
        return events.score(rivalry) + fmean(trial.score(rivalry) for trial in wholes)

    best = _START
    for name, values in _CHOICES.items():
        best = max([best, *(replace(best, **{name: value}) for value in values)], key=score)
    return [asdict(best)]
