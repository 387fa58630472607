"""The same-fact judgement against its model-labelled pairs, each judged by weights that did not see its topic."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean

from benchmarks.bench import Bench, markdown
from themeflow.graph.story.facts.judge import POSSIBLE, REPEATS, Verdict, judge
from training.recipes import RECIPES
from training.same_fact import Pair, fit, labelled_pairs

_FOLDS = 5
_BANDS = (0, POSSIBLE, 0.3, REPEATS, 0.7, 0.9, 1)
_UNJUDGED = Verdict(0, False, False, False)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    repeats, supports = labelled_pairs(bench.data, RECIPES["same_fact"].corpora)
    fold = {topic: number % _FOLDS for number, topic in enumerate(sorted({p.topic for p in repeats + supports}))}
    models = [
        fit([p for p in repeats if fold[p.topic] != own], [p for p in supports if fold[p.topic] != own])
        for own in range(_FOLDS)
    ]

    def verdict(pair: Pair) -> Verdict:
        return judge(pair.one, pair.other, models[fold[pair.topic]]) if pair.close else _UNJUDGED

    scores = [(verdict(pair).score, pair.label) for pair in repeats]
    rows = [
        _row("`repeats`", [(score >= REPEATS, label) for score, label in scores]),
        _row(f"`score` of {POSSIBLE} or more", [(score >= POSSIBLE, label) for score, label in scores]),
        _row("`supports`", [(verdict(pair).supported, pair.label) for pair in supports]),
    ]
    yield "same-fact", markdown(["", "pairs", "labelled yes", "precision", "recall"], rows)
    rows = []
    for low, high in pairwise(_BANDS):
        labels = [label for score, label in scores if low <= score < high or score == high == 1]
        rows.append([f"{low} to {high}", f"{len(labels):,}", f"{mean(labels):.2f}"])
    yield "same-fact-scores", markdown(["`score`", "pairs", "share labelled a repeat"], rows)


def _row(name: str, cases: Sequence[tuple[bool, bool]]) -> list[str]:
    found, labels = zip(*cases, strict=True)
    right = sum(map(all, cases))
    return [name, f"{len(cases):,}", f"{sum(labels):,}", f"{right / sum(found):.2f}", f"{right / sum(labels):.2f}"]
