"""`ingest --group` against the corpora's own topics, beside plain TF-IDF clustering. Nothing is parsed."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.bench import Bench, markdown
from themeflow.etl.topics.grouping.sorting import sort_articles
from themeflow.types import Article
from training.grouping import Heap, read_heap
from training.recipes import RECIPES

TUNING_CORPORA = RECIPES["grouping"].corpora
_HELD_OUT = ("tac2010", "multinews")
_PEER_THRESHOLDS = (0.05, 0.07, 0.09, 0.11, 0.13)
_BATCHES = (1, 5, 50)
_LARGE = 10_000


def stories(articles: Sequence[Article], batches: int = 1) -> list[str]:
    named: dict[str, str] = {}
    for batch in range(batches):
        start, end = (len(articles) * part // batches for part in (batch, batch + 1))
        placed = [(article, named[article.document_id]) for article in articles[:start]]
        if new := [article for article in articles[start:end] if article.document_id not in named]:
            named |= sort_articles(new, placed)
    return [named[article.document_id] for article in articles]


def _peer(heap: Heap) -> list[float]:
    """The NMI of average-link clustering at each threshold."""
    texts = [f"{article.title or ''} {article.text}" for article in heap.articles]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    distances = 1 - (vectors @ vectors.T).toarray()
    linker = partial(AgglomerativeClustering, None, metric="precomputed", linkage="average")
    found = (linker(distance_threshold=1 - threshold).fit_predict(distances) for threshold in _PEER_THRESHOLDS)
    return [normalized_mutual_info_score(heap.topics, labels) for labels in found]


def _alone(heap: Heap) -> str:
    """How many topics stay one story when each is the whole heap."""
    topics = sorted(set(heap.topics))
    parts = ([a for a, own in zip(heap.articles, heap.topics, strict=True) if own == topic] for topic in topics)
    return f"{sum(len(set(stories(part))) == 1 for part in parts)} of {len(topics)}"


def _growth(articles: Sequence[Article]) -> str:
    """The cost of a large heap, made of random halves of the articles' words, over that of a tenth of it."""
    chance = random.Random(0)
    large = [
        replace(article, text=" ".join(word for word in article.text.split() if chance.random() < 0.5))
        for article in chance.choices(articles, k=_LARGE)
    ]
    seconds = []
    for size in (_LARGE // 10, _LARGE):
        start = time.process_time()
        stories(large[:size])
        seconds.append(time.process_time() - start)
    return markdown(
        ["articles", f"CPU time, over that for {_LARGE // 10:,}"], [[f"{_LARGE:,}", f"{seconds[1] / seconds[0]:.1f}"]]
    )


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    heaps = {corpus: read_heap(bench.data / corpus) for corpus in (*_HELD_OUT, *TUNING_CORPORA)}
    peers = {corpus: _peer(heap) for corpus, heap in heaps.items()}
    threshold = np.mean([peers[corpus] for corpus in TUNING_CORPORA], axis=0).argmax()
    rows = []
    for corpus, heap in heaps.items():
        found = [stories(heap.articles, batches) for batches in (_BATCHES if corpus in _HELD_OUT else _BATCHES[:-1])]
        scores = [f"{normalized_mutual_info_score(heap.topics, labels):.3f}" for labels in found]
        name = f"{corpus} (held out)" if corpus in _HELD_OUT else corpus
        peer = f"{peers[corpus][threshold]:.3f}"
        rows.append([name, len(heap.articles), len(set(found[0])), peer, *[*scores, ""][: len(_BATCHES)], _alone(heap)])
    header = ["corpus", "articles", "stories found", "TF-IDF", "one batch", *(f"{n} batches" for n in _BATCHES[1:])]
    yield "grouping", markdown([*header, "topics kept whole"], rows)
    yield "grouping-growth", _growth([article for heap in heaps.values() for article in heap.articles])
