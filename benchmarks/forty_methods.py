"""The forty methods on DUC 2004 beside the paper's Table VI, and what their representations cost."""

from collections.abc import Iterator

import polars as pl

from benchmarks.bench import Bench, markdown
from benchmarks.processes import run_themeflow
from themeflow import Workspace
from themeflow.eval.significance import bootstrap_interval, paired_test
from themeflow.summarize.papers.themes.combinations import COMBINATIONS

TABLE_VI = {
    **{1: 11.17, 9: 11.59, 3: 12.01, 11: 11.71, 5: 11.97, 13: 12.38, 7: 12.39, 15: 12.31},
    **{17: 13.13, 25: 13.23, 33: 13.35, 21: 13.68, 29: 13.51, 37: 13.39},
}
# Each representation's own stages, and its seconds in Table XVI.
TABLE_XVI = {
    "TR1": (("signatures",), 3),
    "TR2": (("relations",), 5),
    "TR3": (("segments", "segment_labels"), 23),
    "TR4": (("content_model",), 34),
    "TR5": (("frames",), 45),
    "TH1 and TH2": (("theme_clusters", "theme_relevance", "theme_selection", "theme_nodes", "themes"), 192),
}
_SCORES = """
SELECT * FROM run_scores WHERE run = (SELECT max(run) FROM run_scores) AND metric = 'rouge-su4' AND statistic = 'recall'
"""


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    workspace = Workspace(bench.workspace("duc2004"))
    run_themeflow("eval", bench.data / "duc2004", "--method", "mds", "--bytes", 665, "-w", workspace.folder)
    scores = workspace.sql(_SCORES)
    spent = dict(workspace.sql("SELECT stage, sum(seconds) FROM ledger GROUP BY stage").iter_rows())
    yield "forty-scores", _scores(scores.sort("topic"))
    topics = scores["topic"].n_unique()
    times = ((name, sum(spent[stage] for stage in stages), paper) for name, (stages, paper) in TABLE_XVI.items())
    rows = ((name, f"{own / topics:.3f}", f"{own / spent['parse']:.2f}", paper) for name, own, paper in times)
    yield "forty-times", markdown(("representation", "seconds a topic", "ratio to parsing", "the paper, seconds"), rows)


def _scores(scores: pl.DataFrame) -> str:
    values = {system: (100 * part["value"]).to_list() for (system,), part in scores.group_by("system")}
    labels = {method.name: combination.label for combination, method in COMBINATIONS.items()}
    rows = []
    for number, paper in TABLE_VI.items():
        name = f"mds{number}"
        ours, test = values[name], paired_test(values[name], values["mds1"])
        mean = "{:.2f} [{:.2f}, {:.2f}]".format(sum(ours) / len(ours), *bootstrap_interval(ours))
        p = "p < 0.001" if test.p_value < 0.001 else f"p {test.p_value:.3f}"
        rows.append((name, labels[name], mean, paper, f"{test.difference:+.2f} ({p})" if number > 1 else ""))
    return markdown(("method", "parts", "ROUGE-SU4", "Table VI", "against `mds1`"), rows)
