"""The `fitness` stage against its model-labelled sentences, each judged by weights that did not see its topic."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl
from sklearn.metrics import roc_auc_score

from benchmarks.bench import Bench, markdown
from themeflow.graph.story.fitness.model import JUDGEMENTS
from training.corpora import analysed
from training.fitness import YES, held_out, labels_of, read_topics
from training.recipes import RECIPES

_WEB_LABELS = Path(__file__).with_name("fitness_web_labels.csv")
_THRESHOLDS = (0.3, 0.5, 0.7, 0.85)
_NAMES = ("no", "borderline", "yes")


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = read_topics(bench.data, RECIPES["fitness"].corpora)
    judged = pl.concat(
        _judged(topic.labels, chances).join(topic.features.select("sentence_id", "like lead"), "sentence_id")
        for topic, chances in zip(topics, held_out(topics), strict=True)
    ).sort("sentence_id")
    yield "fitness", _table(judged, _THRESHOLDS)
    yield "fitness-web", _table(_web(bench.data), _THRESHOLDS[1:3])

    ways = {
        "highest `opener`": judged.sort("opener chance", maintain_order=True),
        "the lead nearest the centre of the leads": judged.filter(drawn="lead").sort("like lead", maintain_order=True),
    }
    firsts = {name: own.group_by("topic").last()["opener"] for name, own in ways.items()}
    counts = [[name, *((own == label).sum() for label in range(YES + 1))] for name, own in firsts.items()]
    yield "fitness-openers", markdown(["a topic's opening", *_NAMES], counts)


def _web(data: Path) -> pl.DataFrame:
    """Labels that nothing is trained on, with the shipped model's chances."""
    labels = pl.read_csv(_WEB_LABELS)
    names = labels.select("corpus", "topic").unique().iter_rows()
    topics = (analysed(topic, data / corpus / "docs" / topic, ["fitness"]) for corpus, topic in names)
    return pl.concat(_judged(labels_of(inputs, labels), inputs["fitness"]) for inputs in topics)


def _judged(labels: pl.DataFrame, chances: pl.DataFrame) -> pl.DataFrame:
    return labels.join(chances, "sentence_id", suffix=" chance")


def _table(judged: pl.DataFrame, thresholds: Sequence[float]) -> str:
    rows = [row for judgement in JUDGEMENTS for row in _rows(judged, judgement, thresholds)]
    return markdown(["", "AUC", "chance from", "sentences", *_NAMES, "recall of yes"], rows)


def _rows(judged: pl.DataFrame, judgement: str, thresholds: Sequence[float]) -> Iterator[list[str]]:
    labels, chances = judged[judgement], judged[f"{judgement} chance"]
    area = roc_auc_score(labels == YES, chances), roc_auc_score(labels.filter(labels != 1), chances.filter(labels != 1))
    yes = len(labels.filter(labels == YES))
    for threshold in (0, *thresholds):
        kept = labels.filter(chances >= threshold)
        head = ["", ""] if threshold else [f"`{judgement}`", f"{area[0]:.2f} ({area[1]:.2f})"]
        shares = (f"{(kept == label).sum() / max(len(kept), 1):.0%}" for label in range(YES + 1))
        yield [*head, str(threshold), f"{len(kept):,}", *shares, f"{len(kept.filter(kept == YES)) / yes:.0%}"]
