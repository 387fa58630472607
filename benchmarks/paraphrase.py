"""The paraphrase classifier against word overlap: `python -m benchmarks DATA paraphrase`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import accuracy_score, precision_recall_curve, precision_recall_fscore_support, roc_auc_score

from benchmarks.bench import Bench, markdown
from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.graph.discourse.profiles import content_words
from themeflow.graph.themes.clustering import LIKELY
from themeflow.graph.themes.paraphrase import shipped_model, weight_of
from themeflow.graph.themes.propositions import Proposition, propositions
from themeflow.workspace.stages import with_required
from training.paraphrase import Examples, fit, overlap, structure_overlap, weak_examples

Measure = Callable[[Proposition, Proposition], float]
Scored = tuple[list[bool], list[float]]
_HELD_OUT = "duc2003"
# Below any score that a pair of structures can have.
_NO_STRUCTURE = -100.0
_HEADER = ("method", "precision", "recall", "F1", "accuracy", "ROC area")


def _row(name: str, labels: Sequence[bool], scores: Sequence[float], threshold: float) -> list[str]:
    found = [score >= threshold for score in scores]
    figures = (*precision_recall_fscore_support(labels, found, average="binary")[:3], accuracy_score(labels, found))
    return [name, *(f"{figure:.3f}" for figure in (*figures, roc_auc_score(labels, scores)))]


def _scored(topics: Sequence[Examples], measure: Measure) -> Scored:
    return [label for t in topics for label in t.labels], [measure(*pair) for t in topics for pair in t.pairs]


def best_threshold(labels: Sequence[bool], scores: Sequence[float]) -> float:
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    return float(thresholds[np.argmax((precision * recall / (precision + recall + 1e-12))[:-1])])


def weak_table(topics: Sequence[Examples]) -> str:
    training = [topic for topic in topics if topic.corpus != _HELD_OUT]
    methods: list[tuple[str, Measure, float]] = [
        ("classifier", fit(training).probability, LIKELY),
        ("overlap of the structures", structure_overlap, best_threshold(*_scored(training, structure_overlap))),
    ]
    rows = []
    for name, measure, threshold in methods:
        labels, scores = _scored([topic for topic in topics if topic.corpus == _HELD_OUT], measure)
        rows.append(_row(name, labels, scores, threshold))
    return markdown(_HEADER, rows)


def parsed_pairs(file: Path) -> tuple[list[bool], Inputs]:
    """The labels, and each pair's sentences as the documents "N.a" and "N.b"."""
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8-sig").splitlines()[1:]]
    texts = [
        (f"{n}.{side}", None, text) for n, row in enumerate(rows) for side, text in zip("ab", row[3:], strict=True)
    ]
    schema = pl.Schema({"document_id": pl.String(), "date": pl.Date(), "text": pl.String()})
    inputs = Inputs({"documents": pl.DataFrame(texts, schema, orient="row")}, locate_model(None))
    for stage in with_required(("roles", "mentions")):
        inputs.frames.update(stage.run(inputs))
    return [row[0] == "1" for row in rows], inputs


def two_way_coverage(first: list[Proposition], second: list[Proposition], measure: Measure) -> float:
    """The mean score of a sentence's structures with their likeliest partners, for the sentence that fares worse."""
    if not (first and second):
        return _NO_STRUCTURE
    scores = np.array([[measure(a, b) for b in second] for a in first])
    return float(min(scores.max(axis=0).mean(), scores.max(axis=1).mean()))


def _word_coverage(a: frozenset[str], b: frozenset[str]) -> float:
    return weight_of(a & b) / max(weight_of(a), weight_of(b)) if a & b else 0.0


def sentence_scores(labels: list[bool], inputs: Inputs) -> dict[str, Scored]:
    found = defaultdict(list)
    for each in propositions(inputs):
        found[each.sentence.document_id].append(each)
    words = {d.id: frozenset().union(*map(content_words, d.sentences)) for d in inputs.documents}
    pairs = [(f"{n}.a", f"{n}.b") for n in range(len(labels))]
    scores = {
        "classifier": [two_way_coverage(found[a], found[b], shipped_model().log_odds) for a, b in pairs],
        "overlap of the structures": [two_way_coverage(found[a], found[b], structure_overlap) for a, b in pairs],
        "overlap of the whole sentences": [overlap(words[a], words[b]) for a, b in pairs],
        "two-way coverage of the sentences' words": [_word_coverage(words[a], words[b]) for a, b in pairs],
        "every pair is a paraphrase": [1.0] * len(pairs),
    }
    return {name: (labels, each) for name, each in scores.items()}


def gold_table(train: dict[str, Scored], test: dict[str, Scored]) -> str:
    """Every method takes the threshold that gives it the best F1 on the train part."""
    return markdown(_HEADER, [_row(name, *test[name], best_threshold(*train[name])) for name in test])


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield "paraphrase-weak", weak_table(weak_examples(bench.data))
    files = (bench.data / "gold" / "paraphrase" / f"msr_paraphrase_{part}.txt" for part in ("train", "test"))
    yield "paraphrase", gold_table(*(sentence_scores(*parsed_pairs(file)) for file in files))
