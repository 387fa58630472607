"""G-FLOW's graph on duc2003: edges a sentence by indicator, and a seeded sample of edges to judge.

`python -m benchmarks.discourse_graph DATA`
"""

import sys
import time
from pathlib import Path

import polars as pl

from themeflow.graph.discourse.indicators import INDICATORS
from themeflow.graph.discourse.stage import discourse
from themeflow.types import fingerprint
from training.corpora import training_topics

SAMPLE_SIZE = 100
SEED = 0


def main(data: Path) -> None:
    graphs, seconds = [], 0.0
    for topic in training_topics(data, ("roles", "times", "mentions"), corpora=("duc2003",)):
        start = time.process_time()
        graphs.append(discourse(topic.inputs))
        seconds += time.process_time() - start
    sentences, edges, repeats = (pl.concat(g[name] for g in graphs) for name in ("Sentence", "DISCOURSE", "REDUNDANT"))
    text = dict(sentences.select("id", "text").iter_rows())
    # Drawn by hash, so that a small change to the graph leaves most of the judged sample in place.
    draws = pl.Series([fingerprint(SEED, *pair) for pair in edges.select("source", "target").iter_rows()])
    for number, row in enumerate(draws.arg_sort().head(SAMPLE_SIZE), 1):
        edge = edges.row(row, named=True)
        print(f"{number}. {', '.join(edge['indicators'])}\n  {text[edge['source']]}\n  {text[edge['target']]}")
    print(f"\n{len(sentences) / len(graphs):.0f} sentences and {seconds / len(graphs):.2f} CPU-seconds a topic")
    counts = {name: len(edges.filter(pl.col("indicators").list.contains(name))) for name in INDICATORS}
    for name, count in (counts | {"any indicator": len(edges), "redundant": len(repeats)}).items():
        print(f"{name:14} {count / len(sentences):6.2f} edges a sentence")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
