"""Fit G-FLOW's salience regression and its tradeoffs.

`python -m training.gflow DATA` measures the shipped tradeoffs, and what gamma and coherence each bring.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import polars as pl
from rouge_score.tokenizers import DefaultTokenizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.linear_model import LinearRegression

from themeflow.etl.shipped import read_shipped
from themeflow.eval.significance import paired_test
from themeflow.graph.discourse.salience import FEATURES, predicted, sentence_features, word_spread
from themeflow.graph.discourse.weights import WEIGHTS_FILE, Tradeoffs, Weights
from themeflow.summarize.papers.gflow.problem import Problem, build_problem, shortlist
from themeflow.summarize.papers.gflow.search import RESTARTS, search
from themeflow.types import Budget
from training.corpora import TRAINING_CORPORA, TrainingTopic, training_topics
from training.recipes import Content

BUDGET = Budget(665, "bytes")
GRID = [Tradeoffs(*values) for values in product((0.15, 0.3), (0.0, 0.5, 1.0), (4.0, 10.0), (0.3, 0.55))]
_GRID_RESTARTS = 12
# The most coherent setting is chosen from those this close to the best ROUGE-1 recall, in points.
_ROUGE_ALLOWANCE = 0.15
# Neighbours in the grid differ by less than the search's noise, so a slight change of the data would move the choice.
# It replaces these, an earlier choice from the same grid, only when a paired test tells their ROUGE-1 apart.
_USUAL = Tradeoffs(0.15, 0.5, 4.0, 0.55)
_SIGNIFICANT = 0.05
_TOKENIZER = DefaultTokenizer(use_stemmer=True)


@cache
def _stem(word: str) -> str:
    return str(_TOKENIZER.tokenize(word)[0])


def unigrams_of(text: str) -> Counter[str]:
    return Counter(map(_stem, re.findall(r"[a-z0-9]+", text.lower())))


def recall(found: Counter[str], references: Sequence[Counter[str]]) -> float:
    """ROUGE-1 recall in points, pooled over the references as ROUGE-1.5.5 pools it."""
    hits = sum(min(found[gram], reference[gram]) for reference in references for gram in found.keys() & reference)
    return 100 * hits / sum(reference.total() for reference in references)


@dataclass(frozen=True)
class Example:
    """A topic's usable sentences, with their features and `rouge`; its graph; and its references' unigrams."""

    corpus: str
    sentences: pl.DataFrame
    spread: pl.DataFrame
    graph: tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]
    references: list[Counter[str]]


def make_example(topic: TrainingTopic) -> Example:
    frames = topic.inputs
    usable = frames["sentences"].filter("usable").select("sentence_id", "text")
    sentences = sentence_features(frames).join(usable, on="sentence_id", maintain_order="left")
    unigrams = [unigrams_of(reference[: BUDGET.limit]) for reference in topic.references]
    # Function words make ROUGE-1 mostly a measure of length, so the target is its mean with and without them.
    stop = set(unigrams_of(" ".join(ENGLISH_STOP_WORDS)))
    content = [Counter({gram: n for gram, n in reference.items() if gram not in stop}) for reference in unigrams]
    found = map(unigrams_of, sentences["text"])
    rouge = pl.Series("rouge", [(recall(grams, unigrams) + recall(grams, content)) / 2 for grams in found])
    graph = frames["Sentence"], frames["DISCOURSE"], frames["SAME_TUPLE"]
    return Example(topic.corpus, sentences.with_columns(rouge), frames.shared(word_spread), graph, unigrams)


def fit_salience(examples: Sequence[Example]) -> Weights:
    rows = pl.concat(example.sentences for example in examples)
    model = LinearRegression().fit(rows.select(FEATURES).to_numpy(), rows["rouge"].to_numpy())
    coefficients = {name: round(float(value), 4) for name, value in zip(FEATURES, model.coef_, strict=True)}
    return Weights(round(float(model.intercept_), 4), coefficients, GRID[0])


@dataclass(frozen=True)
class Trial:
    example: Example
    texts: list[str]
    problem: Problem


def make_trial(example: Example, weights: Weights) -> Trial:
    candidates = shortlist(example.sentences.with_columns(salience=predicted(weights)), BUDGET)
    return Trial(
        example, candidates["text"].to_list(), build_problem(candidates, BUDGET, example.spread, *example.graph)
    )


def held_out_trials(data: Path, corpora: Sequence[str]) -> list[Trial]:
    """Each corpus is summarized with a regression fitted to the others."""
    examples = [make_example(topic) for topic in training_topics(data, ("discourse",), corpora)]
    held_out = {name: fit_salience([e for e in examples if e.corpus != name]) for name in corpora}
    return [make_trial(example, held_out[example.corpus]) for example in examples]


def measure(trials: Sequence[Trial], tradeoffs: Tradeoffs, restarts: int = RESTARTS) -> dict[str, float]:
    """Means over topics: ROUGE-1, the share of neighbours joined by an edge, and unfulfilled needs a summary."""
    rows = []
    for trial in trials:
        problem = trial.problem
        summary = search(problem, tradeoffs, restarts)
        pairs = list(pairwise(summary))
        rows.append((
            recall(unigrams_of(" ".join(trial.texts[row] for row in summary)), trial.example.references),
            sum(problem.positive[pair] > 0 for pair in pairs) / max(len(pairs), 1),
            problem.needs[summary[0]] + sum(problem.unmet[pair] for pair in pairs),
            len(summary),
        ))  # fmt: skip
    means = np.mean(rows, axis=0).round(3).tolist()
    return dict(zip(("rouge", "joined", "unmet", "sentences"), means, strict=True))


def choose_tradeoffs(trials: Sequence[Trial]) -> Tradeoffs:
    scores = {tradeoffs: measure(trials, tradeoffs, _GRID_RESTARTS) for tradeoffs in GRID}
    floor = max(score["rouge"] for score in scores.values()) - _ROUGE_ALLOWANCE
    close = [tradeoffs for tradeoffs in GRID if scores[tradeoffs]["rouge"] >= floor]
    chosen = max(close, key=lambda tradeoffs: scores[tradeoffs]["joined"] - scores[tradeoffs]["unmet"])
    new, old = ([measure([trial], each, _GRID_RESTARTS)["rouge"] for trial in trials] for each in (chosen, _USUAL))
    return chosen if paired_test(new, old).p_value < _SIGNIFICANT else _USUAL


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    trials = held_out_trials(data, corpora)
    weights = fit_salience([trial.example for trial in trials])
    return [asdict(replace(weights, tradeoffs=choose_tradeoffs(trials)))]


def main(data: Path) -> None:
    trials, tradeoffs = held_out_trials(data, TRAINING_CORPORA), Tradeoffs(**read_shipped(WEIGHTS_FILE)["tradeoffs"])
    print("All:", measure(trials, tradeoffs))
    print("Without gamma:", measure(trials, replace(tradeoffs, gamma=0)))
    print("Without coherence:", measure(trials, replace(tradeoffs, alpha=0)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
