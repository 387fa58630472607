"""Build the concept model.

`python -m training.concepts DATA` cross-validates it instead, for tuning and benchmarks: it keeps in the user's cache
each topic's frames from a model that never saw the topic.
"""

import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from themeflow.cache import cache_folder
from themeflow.etl.annotate.origins import origins
from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.concepts.forest import forests_frame
from themeflow.etl.topics.concepts.model import gather_evidence, predict
from themeflow.etl.topics.concepts.shortlist import rank_sentences
from themeflow.etl.topics.concepts.stage import showable
from training.concepts_fit import Example, fit_model, outcomes
from training.corpora import TRAINING_CORPORA, TrainingTopic, training_topics
from training.recipes import Content

FOLDS = 4
# DUC's summaries are generic accounts of an event, as ours are. TAC's answer set questions.
_WEIGHTS = {"duc2003": 1.0, "tac2009": 0.4, "tac2010": 0.4}
_FEW_ARTICLES = (1, 2, 3, 5)
_FIRST_SENTENCE = re.compile(r"\s*(.{30,}?(?:(?:[a-z]{4}|\b[a-z]+|\d|\s)[.!?][\"']?(?=\s+[\"A-Z])|$))", re.DOTALL)


def held_out(corpus: str, topic: str) -> Frames:
    """A training topic's `concepts` and `candidates`, by trees and habits that were fitted without it."""
    return {table: pl.read_parquet(_held_out_path(corpus, topic, table)) for table in ("concepts", "candidates")}


def _held_out_path(corpus: str, topic: str, table: str) -> Path:
    return cache_folder("training") / "held-out-concepts" / corpus / f"{topic}.{table}.parquet"


def with_origins(frames: Frames) -> Inputs:
    inputs = Inputs(dict(frames))
    inputs.frames.update(origins(inputs))
    return inputs


def read_topics(data: Path, corpora: Sequence[str] = TRAINING_CORPORA) -> list[TrainingTopic]:
    return list(training_topics(data, ("times", "origins"), corpora))


def make_examples(topics: Sequence[TrainingTopic]) -> Iterator[Example]:
    """Every topic whole, and every third also as a few of its articles, so that small collections are known too."""
    for number, topic in enumerate(topics):
        views = [topic.inputs]
        if number % 3 == 0:
            documents = topic.inputs["documents"]
            rows = random.Random(number).sample(
                range(documents.height), _FEW_ARTICLES[number // 3 % len(_FEW_ARTICLES)]
            )
            views.append(with_origins(topic.inputs.frames | {"documents": documents[sorted(rows)]}))
        openings = [found[1] if (found := _FIRST_SENTENCE.match(text)) else text for text in topic.references]
        for inputs in views:
            evidence, whole = gather_evidence(inputs), inputs is topic.inputs
            assert evidence is not None
            words, pairs = (outcomes(terms, topic.references, openings) for terms in (evidence.words, evidence.pairs))
            yield Example(topic.name, whole, _WEIGHTS[topic.corpus] * (1 if whole else 0.5), evidence, words, pairs)


def cross_validate(topics: Sequence[TrainingTopic]) -> None:
    examples = list(make_examples(topics))
    evidence = {example.topic: example.evidence for example in examples if example.whole}
    for fold in range(FOLDS):
        tested = {topic.name: topic for topic in topics[fold::FOLDS]}
        model = fit_model([example for example in examples if example.topic not in tested])
        for name, topic in tested.items():
            concepts = predict(evidence[name], model)
            frames = {"concepts": concepts, "candidates": rank_sentences(showable(topic.inputs), concepts)}
            for table, frame in frames.items():
                path = _held_out_path(topic.corpus, name, table)
                path.parent.mkdir(parents=True, exist_ok=True)
                frame.write_parquet(path)


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    model = fit_model(list(make_examples(read_topics(data, corpora))))
    trees = forests_frame(model.forests)
    return [trees, model.habits]


if __name__ == "__main__":
    cross_validate(read_topics(Path(sys.argv[1])))
