"""Whether `origins` keeps one topic whole and parts two: `python -m benchmarks DATA stories`."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from benchmarks.bench import Bench, markdown
from themeflow.errors import UnusableFileError
from themeflow.etl.annotate.origins import part_stories
from themeflow.etl.readers import find_files, read_file
from themeflow.types import Article
from training.corpora import topic_folders

_MIXES = ((5, 5), (7, 3), (9, 1), (2, 2), (1, 1))


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    rows = []
    for corpus in ("tac2009", "duc2003", "duc2006"):
        topics = [_read(folder) for folder in topic_folders(bench.data / corpus)]
        chance = random.Random(0)
        chance.shuffle(topics)
        split = [sum(len(set(part_stories(_some(own, size, chance)))) > 1 for own in topics) for size in (100, 3)]
        pairs = list(zip(topics, [*topics[1:], topics[0]], strict=True))
        parted = [sum(_parted(_some(a, m, chance), _some(b, n, chance)) for a, b in pairs) for m, n in _MIXES]
        rows.append([corpus, len(topics), *split, *parted])
    header = ("corpus", "topics", "split, whole", "split, 3 articles", *(f"parted, {m}+{n}" for m, n in _MIXES))
    yield "stories", markdown(header, rows)


def _read(folder: Path) -> list[Article]:
    articles: list[Article] = []
    for file in find_files(folder):
        with suppress(UnusableFileError):
            articles.extend(read_file(file))
    return articles


def _some(articles: Sequence[Article], size: int, chance: random.Random) -> list[Article]:
    return chance.sample(articles, min(size, len(articles)))


def _parted(one: Sequence[Article], other: Sequence[Article]) -> bool:
    """Whether no story has articles of both."""
    labels = part_stories([*one, *other])
    return set(labels[: len(one)]).isdisjoint(labels[len(one) :])
