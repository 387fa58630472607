"""Choose what the paper leaves open in TH1 and TH2: `python -m training.theme_graph DATA [CORPUS...]`.

It climbs one setting at a time from those in the code, on ROUGE-SU4 recall at 665 bytes, and prints the result.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from themeflow.eval.rouge.scorer import Rouge
from themeflow.graph.themes.coverage import RECOGNITION, Recognition, argument_coverage
from themeflow.graph.themes.layer import Relations, layer_frames, relate_themes
from themeflow.graph.themes.nodes import THEMES_AN_ARTICLE
from themeflow.graph.themes.structures import LIST_KEYS, RadixKey, radix_sort
from themeflow.summarize.papers.themes.extract.themes import sentence_relevance
from themeflow.summarize.papers.themes.spending import by_untold_themes
from themeflow.summarize.papers.themes.staged import fill_budget, rank_rows
from themeflow.summarize.papers.themes.theme_graph import WALK, ThemeGraph, Walk, make_theme_graph
from themeflow.types import Budget
from training.baselines import changed, make_example
from training.corpora import TRAINING_CORPORA, TrainingTopic, training_topics

BUDGET = Budget(665, "bytes")
_ROUGE = Rouge(BUDGET, ["rouge-su4"])
# A change must gain so many points, since smaller gains are noise.
_MARGIN = 0.08
GRID = {
    "themes_an_article": (5, 10, 20),
    "recognition.least_share": (0.4, 0.5, 0.6),
    "recognition.spread_power": (0, 1, 2),
    "recognition.most": (0, 10, 20, 40),
    "walk.damping": (0.6, 0.85, 0.95),
    "walk.relevance_power": (0, 0.5, 1, 2),
}


@dataclass(frozen=True)
class Settings:
    themes_an_article: int = THEMES_AN_ARTICLE
    recognition: Recognition = RECOGNITION
    walk: Walk = WALK
    keys: tuple[RadixKey, ...] = LIST_KEYS


class Trial:
    """One topic, ready to be summarized many times."""

    def __init__(self, topic: TrainingTopic) -> None:
        example = make_example(topic)
        self.inputs, self.sentences = topic.inputs, example.sentences
        row_of = {id: row for row, id in enumerate(self.sentences["sentence_id"])}
        self._repeats: list[list[int]] = [[] for _ in row_of]
        for id, other in topic.inputs["same_facts"].filter("repeats")["sentence_id", "other_id"].iter_rows():
            self._repeats[row_of[id]].append(row_of[other])
        self._references = _ROUGE.prepare(topic.references)

    def recall(self, terms: csr_array) -> float:
        texts = self.sentences["text"].to_list()
        ranking = rank_rows(terms.sum(axis=1), self.sentences)
        rerank = by_untold_themes(terms, self.sentences, ranking)
        chosen = fill_budget(ranking, texts, self._repeats.__getitem__, lambda *_: (), BUDGET, rerank)
        return 100 * _ROUGE.score("\n".join(texts[row] for row in chosen), self._references)["rouge-su4"].recall


@cache
def _relations(trial: Trial, themes_an_article: int) -> Relations:
    return relate_themes(trial.inputs, themes_an_article)


@lru_cache(1024)
def _graph(trial: Trial, themes_an_article: int, recognition: Recognition) -> ThemeGraph:
    relations = _relations(trial, themes_an_article)
    frames = layer_frames(relations)
    links = pl.concat(frames[name].select("source", "target", "weight") for name in ("COHESION", "COHERENCE"))
    row_of = {sentence_id: row for row, sentence_id in enumerate(trial.sentences["sentence_id"])}
    covers = argument_coverage(trial.inputs, relations.stated_in, recognition)
    covers = covers.join(relations.themes.filter("selected"), left_on="target", right_on="theme_id", how="semi")
    return make_theme_graph(row_of, frames["Theme"], covers, links)


def by_graph(trial: Trial, settings: Settings) -> csr_array:
    graph = _graph(trial, settings.themes_an_article, settings.recognition)
    return sentence_relevance(graph, graph.reputations(settings.walk))


def by_list(trial: Trial, settings: Settings) -> csr_array:
    scores = _relations(trial, settings.themes_an_article).scores
    places = {theme: place for place, theme in enumerate(radix_sort(scores, settings.keys), 1)}
    graph = _graph(trial, settings.themes_an_article, settings.recognition)
    return sentence_relevance(graph, 1 / np.array([places[theme] for theme in scores]))


Scorer = Callable[[Trial, Settings], csr_array]


@cache
def measure(trials: tuple[Trial, ...], score: Scorer, settings: Settings) -> float:
    recall = float(np.mean([trial.recall(score(trial, settings)) for trial in trials]))
    print(f"{recall:.2f} {score.__name__} {settings}", flush=True)
    return recall


def other_keys(keys: tuple[RadixKey, ...]) -> Iterator[tuple[RadixKey, ...]]:
    """Two digits exchanged, or one with the other direction or with other buckets."""
    for a, b in combinations(keys, 2):
        yield tuple({a: b, b: a}.get(key, key) for key in keys)
    for old in keys:
        for new in (replace(old, descending=not old.descending), *(replace(old, buckets=n) for n in (2, 4, 8))):
            yield tuple(new if key == old else key for key in keys)


def _better(trials: tuple[Trial, ...], score: Scorer, best: Settings, others: Sequence[Settings]) -> Settings:
    floor = measure(trials, score, best) + _MARGIN
    rival = max(others, key=lambda settings: measure(trials, score, settings))
    return rival if measure(trials, score, rival) >= floor else best


def main(data: Path, corpora: Sequence[str]) -> None:
    stages = ("causes", "theme_selection", "standing", "same_facts")
    trials = tuple(map(Trial, training_topics(data, stages, corpora or TRAINING_CORPORA)))
    best = Settings()
    for name, values in GRID.items():
        best = _better(trials, by_graph, best, [changed(best, name, value) for value in values])
    while best != (found := _better(trials, by_list, best, [replace(best, keys=k) for k in other_keys(best.keys)])):
        best = found
    print("Chosen:", best)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
