"""G-FLOW's graph on duc2003: edges a sentence by indicator, and a seeded sample of edges to judge.

`python -m benchmarks.discourse_graph DATA` prints the sample.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.stage import Frames
from themeflow.graph.discourse.indicators import INDICATORS
from themeflow.graph.discourse.stage import discourse
from themeflow.types import fingerprint
from training.corpora import training_topics

SAMPLE_SIZE = 100
SEED = 0


def _graphs(data: Path) -> list[Frames]:
    topics = training_topics(data, ("roles", "times", "mentions"), corpora=("duc2003",))
    return [discourse(topic.inputs) | {"sentences": topic.inputs["sentences"]} for topic in topics]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    graphs = _graphs(bench.data)
    sentences, edges = (pl.concat(graph[name] for graph in graphs) for name in ("Sentence", "DISCOURSE"))
    counts = {name: len(edges.filter(pl.col("indicators").str.contains(name))) for name in INDICATORS}
    rows = [[f"edges a sentence: `{name}`", f"{count / len(sentences):.2f}", ""] for name, count in counts.items()]
    rows.append(["edges a sentence: any indicator", f"{len(edges) / len(sentences):.1f}", "31"])
    rows.append(["sentences a topic", f"{len(sentences) / len(graphs):.0f}", "253"])
    yield "discourse-graph", markdown(["", "here", "the paper"], rows)


def print_sample(data: Path) -> None:
    graphs = _graphs(data)
    sentences, edges = (pl.concat(graph[name] for graph in graphs) for name in ("sentences", "DISCOURSE"))
    text = dict(sentences.select("sentence_id", "text").iter_rows())
    # Drawn by hash, so that a small change to the graph leaves most of the judged sample in place.
    draws = pl.Series([fingerprint(SEED, *pair) for pair in edges.select("source", "target").iter_rows()])
    for number, row in enumerate(draws.arg_sort().head(SAMPLE_SIZE), 1):
        edge = edges.row(row, named=True)
        print(f"{number}. {edge['indicators']}\n  {text[edge['source']]}\n  {text[edge['target']]}")


if __name__ == "__main__":
    print_sample(Path(sys.argv[1]))
