"""An evaluation's means, arranged for people and for programs."""

from typing import Any

import polars as pl

# What a table leads with. JSON and CSV have every measure.
HEADLINES = {
    ("rouge-1", "recall"): "ROUGE-1",
    ("rouge-2", "recall"): "ROUGE-2",
    ("rouge-su4", "recall"): "ROUGE-SU4",
    ("rouge-score-1", "f1"): "rouge-score 1 F",
    ("rouge-score-2", "f1"): "rouge-score 2 F",
    ("rouge-score-lsum", "f1"): "rouge-score Lsum F",
    ("reading", "mean"): "reading",
    ("clarity", "mean"): "clarity",
}


def headlines(means: pl.DataFrame) -> list[tuple[str, int, dict[str, Any]]]:
    """Each headline row with its column's title and its scale: ROUGE is shown in percent."""
    rows = means.rows(named=True)
    return [
        (title, 100 if key[0].startswith("rouge") else 1, row)
        for key, title in HEADLINES.items()
        for row in rows
        if (row["metric"], row["statistic"]) == key
    ]


def _pivot(cells: list[tuple[str, str, str]]) -> pl.DataFrame:
    rows: dict[str, dict[str, str]] = {}
    for system, title, text in cells:
        rows.setdefault(system, {"system": system})[title] = text
    return pl.DataFrame(list(rows.values()))


def interval_table(means: pl.DataFrame) -> pl.DataFrame:
    """A row for each system, with cells like `39.12 [38.01, 40.20]`."""
    return _pivot(
        [
            (
                row["system"],
                title,
                "{:.2f} [{:.2f}, {:.2f}]".format(*(scale * row[key] for key in ("value", "low", "high"))),
            )
            for title, scale, row in headlines(means)
        ]
    )


def difference_table(means: pl.DataFrame) -> pl.DataFrame:
    """A row for each system after the first, with cells like `+1.20 (p 0.031)`."""
    return _pivot(
        [
            (row["system"], title, f"{scale * row['difference']:+.2f} ({p_text(row['p_value'])})")
            for title, scale, row in headlines(means.drop_nulls("difference"))
        ]
    )


def p_text(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p {value:.3f}"


def nested_scores(means: pl.DataFrame) -> dict[str, dict[str, dict[str, Any]]]:
    """System, then metric, then statistic to mean; beside them the signature, intervals and p-values by statistic."""
    nested: dict[str, dict[str, dict[str, Any]]] = {}
    for row in means.iter_rows(named=True):
        metric = nested.setdefault(row["system"], {}).setdefault(row["metric"], {})
        metric[row["statistic"]] = row["value"]
        metric["signature"] = row["signature"]
        metric.setdefault("interval", {})[row["statistic"]] = [row["low"], row["high"]]
        if row["p_value"] is not None:
            metric.setdefault("p_value", {})[row["statistic"]] = row["p_value"]
    return nested
