"""What the page shows: systems with intervals, coverage against reading, and each topic's summaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from themeflow.eval.report.plots import CROWD, Axis, place_labels
from themeflow.eval.tables import headlines, p_text
from themeflow.progress import printable
from themeflow.summarize.output.report.page import render_page

_COVERAGE, _READING = "ROUGE-2", "reading"
_FEWEST_TOPICS = 6  # with fewer, the least p-value of a paired randomization test, 2 / 2 ** topics, is above 0.05
_SHOWN_AT_FIRST = 6  # systems whose summaries stand side by side until the reader chooses others


@dataclass(frozen=True)
class _Mean:
    value: float
    low: float
    high: float
    difference: float | None
    p_value: float | None


def render_evaluation(
    means: pl.DataFrame,
    per_topic: pl.DataFrame,
    summaries: Mapping[str, Mapping[str, str]],
    references: Mapping[str, Sequence[str]],
    **run: object,
) -> str:
    """One self-contained page. `references` go by topic; `run` has the `corpus`, `budget` and `conditions`."""
    measures: dict[str, dict[str, _Mean]] = {}
    for title, scale, row in headlines(means):
        value, low, high = (scale * row[key] for key in ("value", "low", "high"))
        difference = None if row["difference"] is None else scale * row["difference"]
        measures.setdefault(title, {})[row["system"]] = _Mean(value, low, high, difference, row["p_value"])
    axes = {
        title: Axis.around(end for mean in found.values() for end in (mean.low, mean.high))
        for title, found in measures.items()
    }
    scores: dict[tuple[str, str], dict[str, float]] = {}
    for title, scale, row in headlines(per_topic):
        scores.setdefault((row["system"], row["topic"]), {})[title] = scale * row["value"]
    systems = list(summaries)
    topics = per_topic["topic"].unique(maintain_order=True).to_list()
    by_topic = {(title, t): [scores[system, t][title] for system in systems] for title in measures for t in topics}
    crowded = len(systems) > CROWD  # then the points need the room, and the intervals may run off the plot
    spread = {title: Axis.around(mean.value for mean in found.values()) for title, found in measures.items()}
    plotted = spread if crowded else axes
    signatures = means.group_by("signature", maintain_order=True).agg(
        pl.col("metric", "system").unique(maintain_order=True)
    )
    return render_page(
        "themeflow.eval.report",
        "evaluation.html",
        ("evaluation.css", "evaluation.js"),
        **run,
        summaries=summaries,
        systems=systems,
        topics=topics,
        by_topic=by_topic,
        fewest=_FEWEST_TOPICS,
        measures=measures,
        axes=axes,
        coverage=_COVERAGE,
        reading=_READING,
        crowded=crowded,
        plotted=plotted,
        points=_points(systems, measures, plotted) if _READING in measures else [],
        scores=scores,
        shown=_SHOWN_AT_FIRST,
        references=references,
        signatures=signatures.rows(),
        p_text=p_text,
        printable=printable,
    )


def _points(
    systems: Sequence[str], measures: Mapping[str, Mapping[str, _Mean]], axes: Mapping[str, Axis]
) -> list[dict[str, Any]]:
    """Each system's place in the scatter plot, from its top left, with the ends of its intervals and its label."""
    points: list[dict[str, Any]] = []
    for system in systems:
        across, up = measures[_COVERAGE][system], measures[_READING][system]
        x, left, right = (axes[_COVERAGE].place(value) for value in (across.value, across.low, across.high))
        y, top, bottom = (round(100 - axes[_READING].place(value), 2) for value in (up.value, up.high, up.low))
        points.append({"system": system, "x": x, "y": y, "left": left, "right": right, "top": top, "bottom": bottom})
    labels = place_labels(systems, [(point["x"], point["y"]) for point in points])
    return [{**point, "label": label} for point, label in zip(points, labels, strict=True)]
