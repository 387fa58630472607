"""Theme selection against frequency and overlap: `python -m benchmarks DATA theme_selection`."""

from collections.abc import Iterator

import polars as pl
from sklearn.metrics import average_precision_score

from benchmarks.bench import Bench, markdown
from themeflow.graph.themes.features import FEATURES
from training.corpora import TRAINING_CORPORA
from training.theme_tree import fit, labelled_themes

_TOP = 25
_SIGNATURES = pl.sum_horizontal(name for name in FEATURES if name.endswith("_signature") and "content" not in name)
_RANKINGS = {
    "relevance": pl.col("relevance"),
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
        parts.append(part.with_columns(relevance=selector.relevance(part), leaf=selector.shares(values)))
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


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield "theme-selection", ranking_table(labelled_themes(bench.data))
