"""Scoring finished summaries, whoever wrote them."""

from collections.abc import Iterator
from typing import Any

from themeflow.eval.corpus import Corpus
from themeflow.eval.results import Evaluation, Systems
from themeflow.eval.rouge import Rouge, RougeScore
from themeflow.progress import progress
from themeflow.sql import table_frame
from themeflow.types import Budget

_Row = tuple[str, str, str, str, float, str]


def score_systems(
    corpus: Corpus, systems: Systems, budget: Budget, *, rouge_score: bool = False, reading: bool = False
) -> Evaluation:
    """ROUGE-1.5.5's scores of every summary and, on request, `rouge-score`'s and the reading measures."""
    rows = list(_overlap(corpus, systems, Rouge(budget)))
    if rouge_score:
        rows += _overlap(corpus, systems, RougeScore(budget))
    if reading:
        rows += _reading(systems)
    place = {system: place for place, system in enumerate(systems)}
    rows.sort(key=lambda row: place[row[0]])
    scores = table_frame("run_scores", ((0, *row) for row in rows)).drop("run")
    return Evaluation(corpus.path, budget, systems, scores)


def _overlap(corpus: Corpus, systems: Systems, scorer: Any) -> Iterator[_Row]:
    signature = scorer.signature
    with progress("Scoring", len(corpus.topics)) as advance:
        for topic in corpus.topics:
            references = scorer.prepare(topic.references)
            distinct = {summaries[topic.name] for summaries in systems.values()}
            scores = {text: scorer.score(text, references) for text in distinct}
            for system, summaries in systems.items():
                for metric, score in scores[summaries[topic.name]].items():
                    for statistic in ("recall", "precision", "f1"):
                        yield system, topic.name, metric, statistic, getattr(score, statistic), signature
            advance(1)


def _reading(systems: Systems) -> Iterator[_Row]:
    from themeflow.eval.reading import SIGNATURE, measure_reading

    distinct = list(dict.fromkeys(text for summaries in systems.values() for text in summaries.values()))
    measured = dict(zip(distinct, measure_reading(distinct), strict=True))
    for system, summaries in systems.items():
        for topic, text in summaries.items():
            yield from ((system, topic, name, "mean", value, SIGNATURE) for name, value in measured[text].items())
