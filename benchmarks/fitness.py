"""The `fitness` stage and the critic against the labelled stories, each judged by models that did not see it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

from benchmarks.bench import Bench, markdown
from themeflow import Request
from themeflow.graph.story.fitness.model import JUDGEMENTS
from themeflow.summarize.default.summarizer import main_material
from themeflow.summarize.registry import find_method
from training import critic, fitness
from training.briefs import folds, stories
from training.corpora import analysed
from training.recipes import RECIPES

_WEB_LABELS = Path(__file__).with_name("fitness_web_labels.csv")
_PLACE = ["document_id", "start_char", "end_char"]
_YES = 0.5


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = fitness.read_topics(bench.data, RECIPES["fitness"].corpora)
    judged = pl.concat(
        topic.targets.join(chances, "sentence_id", suffix=" chance")
        for topic, chances in zip(topics, fitness.held_out(topics), strict=True)
    )
    web = _web(bench.data)
    rows = [[f"`{own}`", *_scores(judged, own), _scores(web, own)[-1] if own in web else ""] for own in JUDGEMENTS]
    yield "fitness", markdown(["", "labelled", "yes", "AUC", "AUC on web text"], [*rows, *_critic(bench.data)])


def _scores(judged: pl.DataFrame, judgement: str) -> list[str]:
    yes = (judged[judgement] >= _YES).to_numpy()
    return [f"{len(yes):,}", f"{yes.mean():.0%}", f"{roc_auc_score(yes, judged[f'{judgement} chance']):.2f}"]


def _web(data: Path) -> pl.DataFrame:
    """Labels from 0 to 2 that nothing is trained on, with the shipped model's chances."""
    found = []
    for (corpus, topic), labels in pl.read_csv(_WEB_LABELS).group_by("corpus", "topic"):
        inputs = analysed(str(topic), data / str(corpus) / "docs" / str(topic), ["fitness"])
        own = labels.join(inputs["sentences"], _PLACE).select("sentence_id", pl.col("opener", "alone", "worth") / 2)
        found.append(own.join(inputs["fitness"].drop("current"), "sentence_id", suffix=" chance"))
    return pl.concat(found)


def _critic(data: Path) -> Iterator[list[str]]:
    every = stories(data, RECIPES["critic"].corpora, find_method("themeflow").needs)
    pairs = {story.name: critic.examples(story, main_material(own, Request())) for story, own, _ in every}
    placed = list(zip(pairs.values(), folds(list(pairs)), strict=True))
    critics = {fold: critic.fit([own for own, at in placed if at != fold]) for fold in {at for _, at in placed}}
    for question in ("retells", "explains"):
        answers, odds = [], []
        for own, fold in placed:
            weights = getattr(critics[fold], question)
            answers += own[question].answers.tolist()
            odds += (own[question].table @ [weights[name] for name in own[question].names] + weights["bias"]).tolist()
        yield [f"`{question}`", f"{len(odds):,}", f"{np.mean(answers):.0%}", f"{roc_auc_score(answers, odds):.2f}", ""]
