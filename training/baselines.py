"""Choose the baselines' settings: `python -m training.baselines DATA [METHOD...]`.

It climbs one setting at a time from those in the code, on ROUGE-1 recall at a hard 100 words, and prints the result.
"""

import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from themeflow.summarize.baselines import lexrank, mmr, submodular
from themeflow.summarize.baselines.pool import Pool, make_pool
from themeflow.summarize.vectors import Floats, Rows, Terms, Weighting, count_words
from themeflow.types import Budget
from training.corpora import TRAINING_CORPORA, TrainingTopic, training_topics
from training.gflow import recall, unigrams_of

BUDGET = Budget(100)
Selector = Callable[[Pool, Any], list[int]]


class CappedCosines(submodular.Objective):
    """Lin and Bilmes's own coverage, for comparison: sum_i min(C_i(S), alpha C_i(V)), with alpha `saturation` / N."""

    def __init__(self, pool: Pool, settings: submodular.Settings) -> None:
        super().__init__(pool, settings)
        self._similarity = pool.similarity
        self._ceilings = settings.saturation * pool.similarity.mean(axis=0)

    def _coverage(self, chosen: list[int]) -> float:
        return float(np.minimum(self._similarity[chosen].sum(axis=0), self._ceilings).sum())

    def _coverage_gains(self, chosen: list[int], candidates: Rows) -> Floats:
        headroom = np.maximum(self._ceilings - self._similarity[chosen].sum(axis=0), 0)
        gains: Floats = np.minimum(self._similarity[candidates], headroom).sum(axis=1)
        return gains


# For each method: how it selects, the settings to start from, and the values to try.
GRIDS: dict[str, tuple[Selector, Any, Mapping[str, Sequence[float]]]] = {
    "submodular": (
        submodular.select,
        submodular.SETTINGS,
        {
            "cost_power": (0.3, 0.5, 0.7),
            "diversity": (0.03, 0.07, 0.12),
            "saturation": (0.55, 0.7, 0.85),
            "coverage.function_words": (0.4, 0.7, 1.0),
            "coverage.spread_power": (0.25, 0.5, 1.0),
            "coverage.idf_power": (0.25, 0.5, 0.75),
        },
    ),
    "lexrank": (
        lexrank.select,
        lexrank.SETTINGS,
        {"repeat": (0.2, 0.3, 0.4), "threshold": (0.05, 0.1), "weighting.idf_power": (0.5, 1.0)},
    ),
    "mmr": (mmr.select, mmr.SETTINGS, {"relevance": (0.4, 0.5, 0.6), "weighting.idf_power": (0.5, 1.0)}),
    "capped-cosines": (
        partial(submodular.select, kind=CappedCosines),
        replace(submodular.SETTINGS, weighting=Weighting(0.5), saturation=6, diversity=6, cost_power=0.3),
        {"saturation": (6, 12), "diversity": (2, 6)},
    ),
}


@dataclass(frozen=True, eq=False)
class Example:
    corpus: str
    sentences: pl.DataFrame
    terms: Terms
    references: list[Counter[str]]


def make_example(topic: TrainingTopic) -> Example:
    frames = topic.inputs
    sentences = frames["sentences"].join(frames["documents"].select("document_id", "date"), on="document_id")
    sentences = sentences.sort("date", "document_id", "position", nulls_last=True)
    words = frames["tokens"].filter(pl.col("lemma").str.contains(r"[\p{L}\p{N}]"))
    return Example(
        topic.corpus,
        sentences,
        count_words(sentences, words.select("sentence_id", "lemma", "stop")),
        [unigrams_of(" ".join(reference.split()[: BUDGET.limit])) for reference in topic.references],
    )


@lru_cache(maxsize=2)
def pools(examples: tuple[Example, ...], weighting: Weighting) -> list[Pool]:
    return [make_pool(e.sentences, e.terms, weighting, BUDGET) for e in examples]


@cache
def measure(examples: tuple[Example, ...], select: Selector, settings: Any) -> float:
    scores, lengths = [], []
    for example, pool in zip(examples, pools(examples, settings.weighting), strict=True):
        text = " ".join(example.sentences["text"].gather(pool.rows[select(pool, settings)]))
        scores.append(recall(unigrams_of(text), example.references))
        lengths.append(BUDGET.cost(text))
    corpora = np.array([example.corpus for example in examples])
    by_corpus = " ".join(f"{name} {np.mean(scores, where=corpora == name):.2f}" for name in TRAINING_CORPORA)
    print(f"{np.mean(scores):.2f} ({by_corpus}) {np.mean(lengths):.1f} words {settings}", flush=True)
    return float(np.mean(scores))


def changed(settings: Any, name: str, value: float) -> Any:
    """A copy with one setting changed. A dotted name reaches into a weighting."""
    outer, _, inner = name.partition(".")
    return replace(settings, **{outer: changed(getattr(settings, outer), inner, value) if inner else value})


def main(data: Path, names: Sequence[str]) -> None:
    examples = tuple(make_example(topic) for topic in training_topics(data))
    for select, best, grid in (GRIDS[name] for name in names or GRIDS):
        for name, values in grid.items():
            trials = [best, *(changed(best, name, value) for value in values)]
            best = trials[int(np.argmax([measure(examples, select, trial) for trial in trials]))]
        print("Chosen:", best)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
