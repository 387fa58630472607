"""Sentence splitting against GUM, and parse speed against stock spaCy: `python -m benchmarks DATA parse`."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from benchmarks.bench import Bench, markdown
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.sentences import Span, sentence_spans
from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.readers import find_files, read_file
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


def _speed(texts: Sequence[str], stock: Language) -> str:
    """The two take turns, ten articles at a time, so that a change in the machine's load falls on both."""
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
        ["words", "words a CPU second", "stock spaCy", "ratio", "tokens annotated differently"],
        [[words, f"{words / ours:.0f}", f"{words / theirs:.0f}", f"{theirs / ours:.2f}", _differences(texts, stock)]],
    )


def _differences(texts: Sequence[str], stock: Language) -> str:
    """Against stock spaCy, held to the same sentences."""
    frames = parse_spans((str(i), text, sentence_spans(text)) for i, text in enumerate(texts))
    docs = [stock.make_doc(" ".join(sentence.split())) for sentence in frames["sentences"]["text"]]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    theirs = [
        (t.text, t.lemma_.lower(), t.pos_, t.tag_, t.dep_, t.head.i, t.ent_type_, t.ent_iob_ == "B")
        for doc in stock.pipe(docs)
        for t in doc
    ]
    ours = frames["tokens"].select("text", "lemma", "pos", "tag", "dep", "head", "entity", "entity_start").rows()
    return f"{sum(a != b for a, b in zip(ours, theirs, strict=True))} of {len(ours)}"


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield (
        "boundaries",
        markdown(["boundaries inside paragraphs", "count", "precision", "recall"], _boundaries(bench.data)),
    )
    paths = find_files(bench.data / "tac2009" / "docs")[::11]
    texts = [article.text for path in paths for article in read_file(path)]
    yield "parse-speed", _speed(texts, spacy.load(locate_model()))
