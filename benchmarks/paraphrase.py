"""The paraphrase classifier against word overlap: `python -m benchmarks DATA paraphrase`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
import polars as pl
from sklearn.metrics import precision_recall_curve, precision_recall_fscore_support, roc_auc_score

from benchmarks.bench import Bench, markdown
from themeflow.etl.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.graph.discourse.profiles import content_words
from themeflow.graph.themes.clustering import LIKELY
from themeflow.graph.themes.paraphrase import shipped_model
from themeflow.graph.themes.propositions import Proposition, propositions
from themeflow.workspace.stages import with_needs
from training.paraphrase import Examples, fit, overlap, structure_overlap, weak_examples

Measure = Callable[[Proposition, Proposition], float]
_HELD_OUT = "duc2003"
_HEADER = ("method", "precision", "recall", "F1", "ROC area")


def _row(name: str, labels: Sequence[bool], found: Sequence[bool], scores: Sequence[float]) -> list[str]:
    figures = precision_recall_fscore_support(labels, found, average="binary")[:3]
    return [name, *(f"{figure:.3f}" for figure in (*figures, roc_auc_score(labels, scores)))]


def _scored(topics: Sequence[Examples], measure: Measure) -> tuple[list[bool], list[float]]:
    return [label for t in topics for label in t.labels], [measure(*pair) for t in topics for pair in t.pairs]


def best_threshold(topics: Sequence[Examples], measure: Measure) -> float:
    precision, recall, thresholds = precision_recall_curve(*_scored(topics, measure))
    return float(thresholds[np.argmax((precision * recall / (precision + recall + 1e-12))[:-1])])


def weak_table(topics: Sequence[Examples]) -> str:
    training = [topic for topic in topics if topic.corpus != _HELD_OUT]
    methods: list[tuple[str, Measure, float]] = [
        ("classifier", fit(training).probability, LIKELY),
        ("overlap of the structures", structure_overlap, best_threshold(training, structure_overlap)),
    ]
    rows = []
    for name, measure, threshold in methods:
        labels, scores = _scored([topic for topic in topics if topic.corpus == _HELD_OUT], measure)
        rows.append(_row(name, labels, [score >= threshold for score in scores], scores))
    return markdown(_HEADER, rows)


def parsed_pairs(file: Path) -> tuple[list[bool], Inputs]:
    """The labels, and each pair's sentences as the documents "N.a" and "N.b"."""
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8-sig").splitlines()[1:]]
    texts = [
        (f"{n}.{side}", None, text) for n, row in enumerate(rows) for side, text in zip("ab", row[3:], strict=True)
    ]
    schema = pl.Schema({"document_id": pl.String(), "date": pl.Date(), "text": pl.String()})
    inputs = Inputs({"documents": pl.DataFrame(texts, schema, orient="row")}, locate_model(None))
    for stage in with_needs(("roles", "mentions")):
        inputs.frames.update(stage.run(inputs))
    return [row[0] == "1" for row in rows], inputs


def _best_matches(first: list[Proposition], second: list[Proposition], measure: Measure) -> list[float]:
    """For each structure of either sentence, its score with the likeliest one of the other."""
    if not (first and second):
        return [0.0]
    scores = np.array([[measure(a, b) for b in second] for a in first])
    return [*scores.max(axis=0), *scores.max(axis=1)]


def gold_table(labels: list[bool], inputs: Inputs, overlap_threshold: float) -> str:
    found = defaultdict(list)
    for each in propositions(inputs):
        found[each.sentence.document_id].append(each)
    pairs = [(f"{n}.a", f"{n}.b") for n in range(len(labels))]
    methods: list[tuple[str, Measure, float]] = [
        ("classifier", shipped_model().probability, LIKELY),
        ("overlap of the structures", structure_overlap, overlap_threshold),
    ]
    rows = []
    for name, measure, threshold in methods:
        matches = [_best_matches(found[a], found[b], measure) for a, b in pairs]
        verdicts = [fmean(score >= threshold for score in scores) >= 0.5 for scores in matches]
        rows.append(_row(name, labels, verdicts, list(map(fmean, matches))))
    words = {d.id: frozenset().union(*map(content_words, d.sentences)) for d in inputs.documents}
    scores = [overlap(words[a], words[b]) for a, b in pairs]
    rows.append(_row("overlap of the whole sentences", labels, [s >= overlap_threshold for s in scores], scores))
    rows.append(_row("every pair is a paraphrase", labels, [True] * len(labels), [1.0] * len(labels)))
    return markdown(_HEADER, rows)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = weak_examples(bench.data)
    yield "paraphrase-weak", weak_table(topics)
    labels, inputs = parsed_pairs(bench.data / "gold" / "paraphrase" / "msr_paraphrase_test.txt")
    yield "paraphrase", gold_table(labels, inputs, best_threshold(topics, structure_overlap))
