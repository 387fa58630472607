"""Sentence splitting against GUM, and parse speed against stock spaCy: `python -m benchmarks DATA parse`."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy

from benchmarks.bench import Bench, markdown
from themeflow.etl.model import locate_model
from themeflow.etl.parse import parse_spans
from themeflow.etl.readers import find_files, read_file
from themeflow.etl.segment import Span, sentence_spans
from training.gum import read_gum

_TOPIC_SIZE = 10


def inner_starts(spans: Iterable[Span]) -> set[int]:
    """Where sentences start, leaving out the starts of paragraphs, which are given."""
    starts, seen = set(), set()
    for start, _, paragraph in spans:
        if paragraph in seen:
            starts.add(start)
        seen.add(paragraph)
    return starts


def _boundaries(data: Path) -> Iterator[list[object]]:
    documents = read_gum(data)
    for name, chosen in {"news": [d for d in documents if d.genre == "news"], "all": documents}.items():
        gold = {(d.id, start) for d in chosen for start in inner_starts(d.sentences)}
        found = {(d.id, start) for d in chosen for start in inner_starts(sentence_spans(d.text))}
        right = len(gold & found)
        yield [f"GUM, {name}", len(gold), f"{right / len(found):.3f}", f"{right / len(gold):.3f}"]


def _speed(data: Path) -> str:
    """The two take turns, ten articles at a time, so that a change in the machine's load falls on both."""
    texts = [article.text for path in find_files(data / "tac2009" / "docs")[::11] for article in read_file(path)]
    stock = spacy.load(locate_model())
    parse_spans([("", "Load.", [(0, 5, 0)])])
    ours = theirs = 0.0
    for first in range(0, len(texts), _TOPIC_SIZE):
        topic = texts[first : first + _TOPIC_SIZE]
        start = time.process_time()
        parse_spans((str(i), text, sentence_spans(text)) for i, text in enumerate(topic))
        middle = time.process_time()
        list(stock.pipe(topic))
        ours, theirs = ours + middle - start, theirs + time.process_time() - middle
    words = sum(len(text.split()) for text in texts)
    return markdown(
        ["words", "words a CPU second", "stock spaCy", "ratio"],
        [[words, f"{words / ours:.0f}", f"{words / theirs:.0f}", f"{theirs / ours:.2f}"]],
    )


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield (
        "boundaries",
        markdown(["boundaries inside paragraphs", "count", "precision", "recall"], _boundaries(bench.data)),
    )
    yield "parse-speed", _speed(bench.data)
