"""What an ingest of DUC 2004 costs with Neo4j, against the embedded graph."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.bench import Bench, markdown
from benchmarks.processes import Run, medians, run_themeflow


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    ingest = ("ingest", bench.data / "duc2004" / "docs", "--each", "-w")
    with TemporaryDirectory(dir=bench.work) as scratch:

        def served() -> Run:
            """The server is started first, since a nightly job finds it running."""
            workspace = Path(mkdtemp(dir=scratch))
            run_themeflow("neo4j", "start", "-w", workspace)
            try:
                return run_themeflow(*ingest, workspace, "--graph", "neo4j")
            finally:
                run_themeflow("neo4j", "stop", "-w", workspace)

        neo4j, embedded = medians(served, lambda: run_themeflow(*ingest, mkdtemp(dir=scratch)), times=bench.times)
    row = (f"{neo4j.seconds:.1f}", f"{embedded.seconds:.1f}", f"{neo4j.seconds / embedded.seconds:.2f}")
    yield "into-neo4j", markdown(("into Neo4j, s", "embedded, s", "ratio"), [row])
