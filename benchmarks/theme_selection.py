"""Theme selection against frequency and overlap: `python -m benchmarks DATA theme_selection`.

`python -m benchmarks.theme_selection DATA` prints the themes whose verdicts are in theme_verdicts.json.
"""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import polars as pl
from sklearn.metrics import average_precision_score

from benchmarks.bench import Bench, markdown
from themeflow.graph.themes.features import FEATURES
from training.corpora import TRAINING_CORPORA, training_topics
from training.theme_tree import fit, labelled_themes

_TOP = 25
_VERDICTS = Path(__file__).with_name("theme_verdicts.json")
_SIGNATURES = pl.sum_horizontal(name for name in FEATURES if name.endswith("_signature") and "content" not in name)
_RANKINGS = {
    "tree, with the order within leaves": pl.col("relevance"),
    "tree alone": pl.col("leaf"),
    "frequency, then overlap with the signature": pl.col("frequency_share") + _SIGNATURES * 1e-9,
    "overlap with the signature": _SIGNATURES,
    "position": -pl.col("position"),
}


def held_out(themes: pl.DataFrame) -> pl.DataFrame:
    """Each corpus, scored by a selector that was fitted to the other two."""
    parts = []
    for corpus in TRAINING_CORPORA:
        selector, part = fit(themes.filter(pl.col("corpus") != corpus)), themes.filter(corpus=corpus)
        values = part.select(FEATURES).to_numpy()
        parts.append(part.with_columns(relevance=selector.relevance(values), leaf=selector.shares(values)))
    return pl.concat(parts)


def ranking_table(themes: pl.DataFrame) -> str:
    topics = held_out(themes).with_columns(stated=pl.col("share") > 0).partition_by("corpus", "topic")
    rows = []
    for name, score in _RANKINGS.items():
        ranked = [t.with_columns(score=score).sort("score", "theme_id", descending=[True, False]) for t in topics]
        figures = [
            (average_precision_score(t["stated"], t["score"]), *t.head(_TOP).select("stated", "share").mean().row(0))
            for t in ranked
        ]
        rows.append([name, *(f"{sum(column) / len(column):.3f}" for column in zip(*figures, strict=True))])
    header = ["ranking", "average precision", f"top {_TOP}: in any reference", f"top {_TOP}: share of references"]
    return markdown(header, rows)


def sample(data: Path) -> Iterator[tuple[str, str, pl.DataFrame]]:
    """The name, a reference summary and the top themes of every seventh topic of duc2003, from the ninth."""
    for topic in islice(training_topics(data, ["theme_selection"], ["duc2003"]), 8, None, 7):
        themes = topic.inputs["theme_selection"].join(topic.inputs["theme_clusters"], on="theme_id")
        yield topic.name, topic.references[0], themes.sort("relevance", "theme_id", descending=[True, False])[:_TOP]


def judged_table(data: Path) -> str:
    verdicts = json.loads(_VERDICTS.read_text(encoding="utf-8"))
    found = {name: [verdicts.get(id) for id in themes["theme_id"]] for name, _, themes in sample(data)}
    found["all"] = [verdict for each in found.values() for verdict in each]
    rows = [
        [name, *map(each.count, ("right", "marginal", "garbled", None)), f"{each.count('right') / len(each):.1%}"]
        for name, each in found.items()
    ]
    return markdown(["topic", "right", "marginal", "garbled", "not judged", "precision"], rows)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield "theme-selection", ranking_table(labelled_themes(bench.data))
    yield "theme-precision", judged_table(bench.data)


if __name__ == "__main__":
    for name, reference, themes in sample(Path(sys.argv[1])):
        print(f"\n{name}: {' '.join(reference.split())}")
        for rank, (id, label) in enumerate(themes.select("theme_id", "label").iter_rows(), 1):
            print(rank, id, label)
