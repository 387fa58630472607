"""`ingest --group` against the corpora's own topics, beside plain TF-IDF clustering. Nothing is parsed."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.bench import Bench, markdown
from themeflow.etl.topics.grouping.settings import shipped_settings
from themeflow.etl.topics.grouping.sorting import sort_articles
from themeflow.store.database import Database
from themeflow.store.settings import open_database
from themeflow.types import Article
from themeflow.workspace.articles.grouping import place_in_stories
from training.ecb import TEST_TOPICS, TRAINING_TOPICS
from training.grouping import Heap, b_cubed, read_heap
from training.recipes import RECIPES
from training.rivals import EVENTS, read_events

TUNING_CORPORA = RECIPES["grouping"].corpora
_HELD_OUT = ("tac2010", "multinews")
_PEER_THRESHOLDS = (0.05, 0.07, 0.09, 0.11, 0.13)
_BATCHES = (1, 5, 50)
_LARGE, _NIGHT = 10_000, 200


def stories(articles: Sequence[Article], batches: int = 1) -> list[str]:
    named: dict[str, str] = {}
    placed: list[pl.DataFrame] = []
    for batch in range(batches):
        start, end = (len(articles) * part // batches for part in (batch, batch + 1))
        if new := [article for article in articles[start:end] if article.document_id not in named]:
            placed.append(sort_articles(new, pl.concat(placed) if placed else None))
            named |= dict(placed[-1]["document_id", "collection"].iter_rows())
    return [named[article.document_id] for article in articles]


def like_events(corpus: Path) -> str:
    rows = []
    for name, topics in (("26 to 35 (held out)", TEST_TOPICS), ("1 to 25", TRAINING_TOPICS)):
        heap = read_events(corpus, topics)
        earlier = sort_articles(a for a, story in zip(heap.articles, heap.topics, strict=True) if story.endswith("ecb"))
        later = sort_articles((a for a in heap.articles if a.document_id not in earlier["document_id"]), earlier)
        in_turn = dict(pl.concat([earlier, later])["document_id", "collection"].iter_rows())
        named = (stories(heap.articles), [in_turn[a.document_id] for a in heap.articles], stories(heap.articles, 5))
        found = [np.unique(own, return_inverse=True)[1] for own in named]
        scores = [f"{b_cubed(heap.topics, labels):.3f}" for labels in (heap.grouped(shipped_settings()), *found)]
        rows.append([name, len(heap.articles), len(set(heap.topics)), found[0].max() + 1, *scores])
    header = [
        "ECB+ topics",
        "articles",
        "events",
        "stories found",
        "by words alone",
        "one batch",
        "in turn",
        "5 batches",
    ]
    return markdown(header, rows)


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


def growth(articles: Sequence[Article]) -> str:
    """The cost of a large heap over that of a tenth of it, and of a night's articles after it over that before it."""
    chance = random.Random(0)
    large = [
        Article(" ".join(word for word in a.text.split() if chance.random() < 0.5), "heap", title=a.title, date=a.date)
        for a in chance.choices(articles, k=_LARGE)
    ]
    night = [replace(article, collection=None) for article in chance.sample(list(articles), _NIGHT)]

    def place(database: Database, heap: Sequence[Article]) -> tuple[float, dict[str, str]]:
        start = time.process_time()
        found = place_in_stories(database, heap)
        return time.process_time() - start, found

    with TemporaryDirectory() as folder, open_database(Path(folder), write=True, create=True) as database:
        place(database, night[:2])  # loads the tables
        first, tenth, (whole, found) = (place(database, heap) for heap in (night, large[: _LARGE // 10], large))
        homes = [replace(article, collection=found[article.document_id]) for article in large]
        rows = [(a.collection, a.document_id, a.source, a.title, a.date, a.text) for a in homes]
        columns = ["collection", "document_id", "source", "title", "date", "text"]
        database.execute(
            "INSERT INTO documents BY NAME FROM incoming",
            incoming=pl.DataFrame(rows, columns, orient="row", infer_schema_length=None),
        )
        database.execute("INSERT INTO files SELECT DISTINCT collection, source, '', NULL, NULL, 0 FROM documents")
        database.run("group/forget")
        database.execute("CHECKPOINT")
        later = place(database, night)
    return markdown(
        ["placing", "over placing", "CPU time"],
        [
            [f"{_LARGE:,} articles", f"{_LARGE // 10:,}", f"{whole / tenth[0]:.1f}"],
            [f"{_NIGHT} among {_LARGE:,} stored", f"{_NIGHT} among none", f"{later[0] / first[0]:.1f}"],
        ],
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
    yield "grouping-events", like_events(bench.data / EVENTS)
    yield "grouping-growth", growth([article for heap in heaps.values() for article in heap.articles])
