"""Focused summaries on duc2006, cross-validated by topic, and updates on duc2007's later sets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow import Collection, Method, Request
from themeflow.etl.language.questions import Question
from themeflow.eval.corpus import Corpus, read_corpus
from themeflow.eval.results import Systems
from themeflow.eval.rouge import Rouge
from themeflow.eval.significance import paired_test
from themeflow.summarize.default.focus.relevance import find_relevance
from themeflow.summarize.default.focus.story import read_story
from themeflow.summarize.default.focus.summarizer import summarize_focus
from themeflow.summarize.registry import find_method
from themeflow.summarize.summary import write_summary
from themeflow.types import Budget
from training.corpora import opened
from training.query import CORPUS, example, out_of_fold

_METRICS = ("rouge-1", "rouge-2", "rouge-su4")
# Each collection is also asked the questions of the topics so many places after it.
_OTHERS = (7, 14, 21, 28)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield from _questions(bench)
    yield "updates", _updates(bench)


def _questions(bench: Bench) -> Iterator[tuple[str, str]]:
    corpus, budget, method = read_corpus(bench.data / CORPUS), Budget(250), find_method("themeflow")
    systems: dict[str, dict[str, str]] = {"without the question": {}, "`--query`": {}}
    with opened(bench.data, CORPUS, (*method.needs, *method.asking)) as collections:
        models = out_of_fold(list(map(example, corpus.topics, collections)))
        for topic, collection, model in zip(corpus.topics, collections, models, strict=True):
            held_out = replace(method, function=partial(summarize_focus, model=model))
            systems["without the question"][topic.name] = _text(collection, method, Request(budget))
            systems["`--query`"][topic.name] = _text(collection, held_out, Request(budget, query=topic.query))
        rows = [
            ("its own", _answered(corpus, collections, [0])),
            ("another topic's", _answered(corpus, collections, _OTHERS)),
        ]
    yield "questions", _compare(corpus, systems, budget)
    yield "questions-answered", markdown(["question put to a collection", "answered"], rows)


def _answered(corpus: Corpus, collections: Sequence[Collection], offsets: Sequence[int]) -> str:
    queries = [topic.query or "" for topic in corpus.topics]
    answers = [
        find_relevance(own, own.shared(read_story), Question(queries[(place + offset) % len(queries)])).answered
        for place, own in enumerate(collections)
        for offset in offsets
    ]
    return f"{sum(answers)} of {len(answers)}"


def _updates(bench: Bench) -> str:
    whole, method = read_corpus(bench.data / "duc2007-update"), find_method("themeflow")
    corpus = replace(whole, topics=tuple(topic for topic in whole.topics if topic.known))
    systems: dict[str, dict[str, str]] = {}
    with opened(bench.data, "duc2007-update", (*method.needs, *method.asking)) as collections:
        named = {topic.name: collection for topic, collection in zip(whole.topics, collections, strict=True)}
        for topic in corpus.topics:
            for name, request in {
                "neither": Request(),
                "`--known`": Request(known=topic.known),
                "`--query`": Request(query=topic.query),
                "`--query --known`": Request(query=topic.query, known=topic.known),
            }.items():
                systems.setdefault(name, {})[topic.name] = _text(named[topic.name], method, request)
    return _compare(corpus, systems, Budget())


def _text(collection: Collection, method: Method, request: Request) -> str:
    return write_summary(collection, method, request).render("plain")


def _compare(corpus: Corpus, systems: Systems, budget: Budget) -> str:
    """Every second system is tested against the one before it."""
    rouge, rows = Rouge(budget, _METRICS), []
    references = {topic.name: rouge.prepare(topic.references) for topic in corpus.topics}
    before: list[float] = []
    for place, (name, summaries) in enumerate(systems.items()):
        scores = (rouge.score(text, references[topic]) for topic, text in summaries.items())
        recalls = pl.DataFrame([{metric: 100 * own[metric].recall for metric in _METRICS} for own in scores])
        test = paired_test(recalls["rouge-2"].to_list(), before) if place % 2 else None
        change = f"{test.difference:+.2f} (p = {test.p_value:.3f})" if test else ""
        rows.append([name, *(f"{mean:.2f}" for mean in recalls.mean().row(0)), change])
        before = recalls["rouge-2"].to_list()
    return markdown(["`themeflow`", "ROUGE-1", "ROUGE-2", "ROUGE-SU4", "ROUGE-2 against the row above"], rows)
