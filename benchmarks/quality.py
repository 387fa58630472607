"""The comparisons in `quality.toml`: each is run, published, and checked against its floors."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

import themeflow
from benchmarks.bench import Bench, markdown
from themeflow.eval.tables import difference_table, interval_table


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield from comparisons(bench, "quality")


def comparisons(bench: Bench, benchmark: str) -> Iterator[tuple[str, str]]:
    settings = tomllib.loads(Path(__file__).with_name("quality.toml").read_text(encoding="utf-8"))
    shortfalls: list[str] = []
    for name, comparison in settings[benchmark].items():
        corpus = comparison["corpus"]
        evaluation = themeflow.evaluate(bench.data / corpus, workspace=bench.workspace(corpus), **comparison["eval"])
        means = evaluation.means()
        yield name, _markdown(interval_table(means))
        if comparison.get("differences"):
            yield f"{name}-differences", _markdown(difference_table(means))
        shortfalls += _shortfalls(name, means, comparison.get("floors", {}))
    if shortfalls:
        raise SystemExit("\n".join(shortfalls))


def _markdown(frame: pl.DataFrame) -> str:
    return markdown(frame.columns, frame.iter_rows())


def _shortfalls(name: str, means: pl.DataFrame, floors: dict[str, Any]) -> Iterator[str]:
    for system, metrics in floors.items():
        for metric, floor in metrics.items():
            recall = 100 * means.filter(system=system, metric=metric, statistic="recall")["value"].item()
            if recall < floor:
                yield f"{name}: {system} has {metric} {recall:.2f}, below its floor of {floor}."
