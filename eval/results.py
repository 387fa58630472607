"""The scores of some systems on one corpus: for each topic, and as means with intervals."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from themeflow.eval import significance
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.types import Budget

Systems = Mapping[str, Mapping[str, str]]  # system, then topic, to summary


@dataclass(frozen=True)
class Evaluation:
    """`scores` has the columns of `run_scores`, less `run`. Every system has every topic, in the same order."""

    corpus: Path
    budget: Budget
    summaries: Systems
    scores: pl.DataFrame
    conditions: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def given(self, conditions: Mapping[str, Sequence[str]]) -> "Evaluation":
        """Record which of `query`, `known` and `verbatim` each system had, in its scores' signatures too."""
        conditions = {system: own for system, own in conditions.items() if own}
        marks = {system: f"|given:{','.join(own)}" for system, own in conditions.items()}
        signature = pl.col("signature") + pl.col("system").replace_strict(marks, default="", return_dtype=pl.String)
        return replace(self, scores=self.scores.with_columns(signature), conditions=conditions)

    def means(self) -> pl.DataFrame:
        """A row for each system and measure: the mean over topics with its 95% interval, and a paired test.

        `difference` and `p_value` compare a system with the first one, for which they are null.
        """
        measures = self.scores.group_by("system", "metric", "statistic", "signature", maintain_order=True).agg("value")
        first: dict[tuple[str, str], list[float]] = {}
        rows = []
        for system, metric, statistic, signature, values in measures.iter_rows():
            baseline = first.setdefault((metric, statistic), values)
            test = None if baseline is values else significance.paired_test(values, baseline)
            mean, (low, high) = sum(values) / len(values), significance.bootstrap_interval(values)
            compared = (test.difference, test.p_value) if test else (None, None)
            rows.append(
                (system, metric, statistic, mean, low, high, *compared, f"{signature}|{significance.SIGNATURE}")
            )
        schema = {
            **dict.fromkeys(("system", "metric", "statistic"), pl.String()),
            **dict.fromkeys(("value", "low", "high", "difference", "p_value"), pl.Float64()),
            "signature": pl.String(),
        }
        return pl.DataFrame(rows, schema, orient="row")

    def html(self, *, references: bool = False) -> str:
        """One self-contained page. The reference summaries are left out unless asked for, as few may be passed on."""
        from themeflow.eval.corpus import read_corpus
        from themeflow.eval.report.page import render_evaluation

        topics = read_corpus(self.corpus).topics if references else ()
        shown = {topic.name: topic.references for topic in topics}
        run = {"corpus": self.corpus, "budget": self.budget, "conditions": self.conditions}
        return render_evaluation(self.means(), self.scores, self.summaries, shown, **run)

    def store(self, database: Database) -> int:
        """Add this evaluation to a workspace's runs, and return its number."""
        now = datetime.datetime.now(datetime.UTC).replace(tzinfo=None)
        with database.transaction():
            run: int = database.run(
                "eval/new_run", created=now, corpus=str(self.corpus), budget=str(self.budget)
            ).item()
            texts = ((run, system, *summary) for system, found in self.summaries.items() for summary in found.items())
            database.insert("run_summaries", table_frame("run_summaries", texts))
            database.insert("run_scores", self.scores.with_columns(run=run))
        return run
