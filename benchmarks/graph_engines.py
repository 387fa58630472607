"""Load, read and replace times of both graph engines, on made-up graphs: `python -m benchmarks.graph_engines`.

Times are CPU seconds of this process and the local Neo4j together.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from themeflow.graph.engines import Build, open_graph, stop_server
from themeflow.graph.schema import graph_frame

_SENTENCES, _BATCH = 240, 50
_READ = """MATCH (a:Sentence {workspace: $workspace, collection: $collection})-[e:DISCOURSE]->(b:Sentence)
RETURN a.id AS source, b.id AS target, e.weight AS weight, e.indicators AS indicators, e.fulfils AS fulfils"""


def made_up_frames(edge_count: int) -> dict[str, pl.DataFrame]:
    ids = [f"{number:016x}" for number in range(_SENTENCES)]
    kinds = [["entity"], ["noun"], ["marker"], ["entity", "noun"], ["entity", "coreference"]]
    draws = np.random.default_rng(0).integers(_SENTENCES, size=(edge_count, 3)).tolist()
    edges = [(ids[a], ids[b], 1 + c % 3, kinds[c % 5], [f"need{b}"] if c < 24 else []) for a, b, c in draws]
    sentences = [(name, f"{name} " * 8, "d", place, ["need"]) for place, name in enumerate(ids)]
    return {"Sentence": graph_frame("Sentence", sentences), "DISCOURSE": graph_frame("DISCOURSE", edges)}


def cpu_seconds() -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def seconds(work: Callable[[], object]) -> float:
    start = cpu_seconds()
    work()
    return cpu_seconds() - start


def measure(engine: str, folder: Path, collections: int, edges: int) -> None:
    frames = made_up_frames(edges)
    builds = [Build(f"story {number}", "f", frames) for number in range(collections)]
    batches = [builds[at : at + _BATCH] for at in range(0, collections, _BATCH)]
    with open_graph(engine, folder, "benchmark", write=True) as graph:
        load = sum(seconds(partial(graph.load, "discourse", batch)) for batch in batches)
        replace = min(seconds(partial(graph.load, "discourse", [build])) for build in builds[:3])

    def open_and_read() -> None:
        with open_graph(engine, folder, "benchmark", write=False) as graph:
            graph.builds()
            assert graph._run(_READ, collection=builds[-1].collection).height == edges

    read = min(seconds(open_and_read) for _ in range(5))
    print(f"{engine}: load {load:.2f} s, replace one {replace:.2f} s, open and read one {read:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collections", type=int, default=50)
    parser.add_argument("--edges", type=int, default=8000, help="in each collection")
    parser.add_argument("--engines", nargs="+", choices=["embedded", "neo4j"], default=["embedded", "neo4j"])
    options = parser.parse_args()
    for engine in options.engines:
        with tempfile.TemporaryDirectory() as folder:
            try:
                measure(engine, Path(folder), options.collections, options.edges)
            finally:
                stop_server(Path(folder))


if __name__ == "__main__":
    main()
