"""The reading measures against NIST assessors' ratings of DUC 2006: `python -m benchmarks.reading DATA`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from themeflow.eval.reading import measure_reading
from themeflow.eval.reading.analysis import split_sentences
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
        seen = np.flatnonzero((topic_fold != topics) & ((system_fold != systems) | (not systems_too)))
        weights = fit_ratings([rated[i] for i in seen], [measures[i] for i in seen], name)
        for i in np.flatnonzero((topic_fold == topics) & (system_fold == systems)):
            predicted[i] = predict_rating(measures[i], weights)
    return predicted


def _table(rated: Sequence[Rated], values: Sequence[float] | Array) -> Array:
    """Topics by systems."""
    order = sorted(range(len(rated)), key=lambda i: (rated[i].topic, int(rated[i].system)))
    return np.asarray(values, dtype=np.float64)[order].reshape(len({summary.topic for summary in rated}), -1)


def _rho(a: Array, b: Array) -> float:
    return float(spearmanr(a, b).statistic)


def report_agreement(rated: Sequence[Rated], measures: Measures) -> None:
    ratings = {name: _table(rated, [summary.ratings[name] for summary in rated]) for name in QUESTIONS}
    print("| score | held out | systems | 95% interval | summaries | within a topic |\n|---|---|---|---|---|---|")
    for name, given in ratings.items():
        for systems_too in (False, True):
            predicted = _table(rated, held_out(rated, measures, name, systems_too))
            ours, theirs = predicted.mean(axis=0), given.mean(axis=0)
            draws = np.random.default_rng(0).integers(len(ours), size=(_RESAMPLES, len(ours)))
            low, high = np.percentile([_rho(ours[draw], theirs[draw]) for draw in draws], [2.5, 97.5])
            within = np.mean([_rho(a, b) for a, b in zip(predicted, given, strict=True) if b.std()])
            print(
                f"| `{name}` | {'topics and systems' if systems_too else 'topics'} | {_rho(ours, theirs):.2f} "
                f"| {low:.2f} to {high:.2f} | {_rho(predicted.ravel(), given.ravel()):.2f} | {within:.2f} |"
            )
    print("\n| measure | coherence, systems | clarity, systems | coherence, summaries |\n|---|---|---|---|")
    for measure in (*SIGNS, "discourse"):
        values = _table(rated, [row[measure] for row in measures])
        figures = [_rho(values.mean(axis=0), given.mean(axis=0)) for given in ratings.values()]
        figures.append(_rho(values.ravel(), ratings["reading"].ravel()))
        print(f"| `{measure}` | {' | '.join(f'{figure:.2f}' for figure in figures)} |")


def opening(summary: str, words: int) -> str:
    """The whole sentences that fit in so many words, or else the first."""
    sentences = split_sentences(summary)
    fitting = int((np.cumsum([len(sentence.split()) for sentence in sentences]) <= words).sum())
    return "\n".join(sentences[: max(fitting, 1)])


def report_means(groups: dict[str, Measures]) -> None:
    print(f"\n| mean | {' | '.join(groups)} |\n{'|---' * (len(groups) + 1)}|")
    for measure in (*QUESTIONS, *SIGNS):
        means = (np.mean([row[measure] for row in rows]) for rows in groups.values())
        print(f"| `{measure}` | {' | '.join(f'{mean:.2f}' for mean in means)} |")


def main(data: Path) -> None:
    everyone = rated_summaries(data)
    rated = [summary for summary in everyone if summary.system.isdigit()]
    texts = {
        "systems": [summary.text for summary in rated],
        "their first 100 words": [opening(summary.text, 100) for summary in rated],
        "people": [summary.text for summary in everyone if not summary.system.isdigit()],
    }
    measured = iter(measure_reading([text for group in texts.values() for text in group]))
    groups: dict[str, Measures] = {name: [next(measured) for _ in group] for name, group in texts.items()}
    report_agreement(rated, groups["systems"])
    report_means(groups)
    weights = fit_grid(permutation_contrasts(data, ("duc2003", "tac2009")))
    margins = permutation_contrasts(data, ("tac2010",)) @ list(weights.values())
    print(f"\nThe entity grid prefers a held-out article to its permutation in {np.mean(margins > 0):.1%} of pairs.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
