"""The reading measures against NIST assessors' ratings of DUC 2006."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.stats import spearmanr

from benchmarks.bench import Bench, markdown
from themeflow.eval.reading import measure_reading
from themeflow.eval.reading.scores import predict_rating
from training.reading import (
    QUESTIONS,
    SIGNS,
    Array,
    Rated,
    fit_grid,
    fit_ratings,
    permutation_contrasts,
    rated_summaries,
)

_FOLDS = 5
_RESAMPLES = 1000
Measures = Sequence[dict[str, float]]


def held_out(rated: Sequence[Rated], measures: Measures, name: str, systems_too: bool) -> Array:
    """Each summary's score from weights that saw nothing of its topic and, if asked, nothing of its system."""
    topic_fold = np.unique([summary.topic for summary in rated], return_inverse=True)[1] % _FOLDS
    system_fold = np.array([int(summary.system) % _FOLDS if systems_too else 0 for summary in rated])
    predicted = np.zeros(len(rated))
    for topics, systems in sorted(set(zip(topic_fold, system_fold, strict=True))):
        seen = np.flatnonzero((topic_fold != topics) & ((system_fold != systems) | (not systems_too))).tolist()
        weights = fit_ratings([rated[i] for i in seen], [measures[i] for i in seen], name)
        for i in np.flatnonzero((topic_fold == topics) & (system_fold == systems)).tolist():
            predicted[i] = predict_rating(measures[i], weights)
    return predicted


def _table(rated: Sequence[Rated], values: Sequence[float] | Array) -> Array:
    """Topics by systems."""
    order = sorted(range(len(rated)), key=lambda i: (rated[i].topic, int(rated[i].system)))
    return np.asarray(values, dtype=np.float64)[order].reshape(len({summary.topic for summary in rated}), -1)


def _rho(a: Array, b: Array) -> float:
    return float(spearmanr(a, b).statistic)


def _ratings(rated: Sequence[Rated]) -> dict[str, Array]:
    return {name: _table(rated, [summary.ratings[name] for summary in rated]) for name in QUESTIONS}


def agreement(rated: Sequence[Rated], measures: Measures) -> str:
    rows = []
    for name, given in _ratings(rated).items():
        for unseen, systems_too in (("topics", False), ("topics and systems", True)):
            predicted = _table(rated, held_out(rated, measures, name, systems_too))
            ours, theirs = predicted.mean(axis=0), given.mean(axis=0)
            draws = np.random.default_rng(0).integers(len(ours), size=(_RESAMPLES, len(ours)))
            low, high = np.percentile([_rho(ours[draw], theirs[draw]) for draw in draws], [2.5, 97.5])
            systems = f"{_rho(ours, theirs):.2f} ({low:.2f} to {high:.2f})"
            within = np.mean([_rho(a, b) for a, b in zip(predicted, given, strict=True) if b.std()])
            rows.append(
                [f"`{name}`", unseen, systems, f"{_rho(predicted.ravel(), given.ravel()):.2f}", f"{within:.2f}"]
            )
    return markdown(["score", "held out", "35 systems", "all summaries", "within a topic"], rows)


def single_measures(rated: Sequence[Rated], groups: Mapping[str, Measures]) -> str:
    """Each measure's mean in each group, and its agreement with the systems' mean ratings."""
    ratings, rows = _ratings(rated), []
    for measure in (*QUESTIONS, *SIGNS, "discourse"):
        means = [f"{np.mean([row[measure] for row in group]):.2f}" for group in groups.values()]
        ours = _table(rated, [row[measure] for row in groups["systems"]]).mean(axis=0)
        # The shipped weights have seen these ratings, so only `agreement` speaks for the combined scores.
        rhos = ["" if measure in QUESTIONS else f"{_rho(ours, given.mean(axis=0)):.2f}" for given in ratings.values()]
        rows.append([f"`{measure}`", *means, *rhos])
    return markdown(["measure", *groups, "Spearman with coherence", "with clarity"], rows)


def grid_accuracy(bench: Bench) -> str:
    weights = fit_grid(permutation_contrasts(bench.data, ("duc2003", "tac2009")))
    margins = permutation_contrasts(bench.data, ("tac2010",)) @ list(weights.values())
    row = ["DUC 2003, TAC 2009", "TAC 2010", f"{len(margins):,}", f"{np.mean(margins > 0):.1%}"]
    return markdown(["fitted on", "tested on", "pairs", "original preferred"], [row])


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    everyone = rated_summaries(bench.data)
    groups: dict[str, list[dict[str, float]]] = {"systems": [], "people": []}
    for summary, measures in zip(everyone, measure_reading([summary.text for summary in everyone]), strict=True):
        groups["systems" if summary.system.isdigit() else "people"].append(measures)
    rated = [summary for summary in everyone if summary.system.isdigit()]
    yield "reading-agreement", agreement(rated, groups["systems"])
    yield "reading-measures", single_measures(rated, groups)
    yield "reading-grid", grid_accuracy(bench)
