"""The `fitness` stage against its model-labelled sentences, each judged by weights that did not see its topic."""

from collections.abc import Iterator

import polars as pl
from sklearn.metrics import roc_auc_score

from benchmarks.bench import Bench, markdown
from themeflow.graph.story.fitness.model import JUDGEMENTS
from training.fitness import LABELS, YES, held_out, read_topics
from training.recipes import RECIPES

_THRESHOLDS = (0.3, 0.5, 0.7, 0.85)
_NAMES = ("no", "borderline", "yes")


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = read_topics(bench.data, RECIPES["fitness"].corpora)
    judged = pl.read_csv(LABELS).join(held_out(topics), ["topic", "sentence_id"], suffix=" chance")
    rows = [row for judgement in JUDGEMENTS for row in _rows(judged, judgement)]
    yield "fitness", markdown(["", "AUC", "chance from", "sentences", *_NAMES, "recall of yes"], rows)

    likeness = pl.concat(own.select("sentence_id", "like lead", topic=pl.lit(name)) for name, own in topics.items())
    judged = judged.join(likeness, ["topic", "sentence_id"]).sort("sentence_id")
    ways = {
        "highest `opener`": judged.sort("opener chance", maintain_order=True),
        "the lead nearest the centre of the leads": judged.filter(drawn="lead").sort("like lead", maintain_order=True),
    }
    firsts = {name: own.group_by("topic").last()["opener"] for name, own in ways.items()}
    counts = [[name, *((own == label).sum() for label in range(YES + 1))] for name, own in firsts.items()]
    yield "fitness-openers", markdown(["a topic's opening", *_NAMES], counts)


def _rows(judged: pl.DataFrame, judgement: str) -> Iterator[list[str]]:
    labels, chances = judged[judgement], judged[f"{judgement} chance"]
    area = roc_auc_score(labels == YES, chances), roc_auc_score(labels.filter(labels != 1), chances.filter(labels != 1))
    yes = len(labels.filter(labels == YES))
    for threshold in (0, *_THRESHOLDS):
        kept = labels.filter(chances >= threshold)
        head = ["", ""] if threshold else [f"`{judgement}`", f"{area[0]:.2f} ({area[1]:.2f})"]
        shares = (f"{(kept == label).sum() / max(len(kept), 1):.0%}" for label in range(YES + 1))
        yield [*head, str(threshold), f"{len(kept):,}", *shares, f"{len(kept.filter(kept == YES)) / yes:.0%}"]
