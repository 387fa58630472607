"""How time and memory grow with the size of one collection."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.processes import run_themeflow
from benchmarks.speed import sample_articles


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory(dir=bench.work) as scratch:
        runs = {n: run_themeflow("summarize", sample_articles(bench, n, Path(scratch, str(n)))) for n in (100, 1000)}
    rows = (
        (f"{count:,}", f"{run.seconds:.1f}", f"{run.seconds / runs[100].seconds:.1f}", run.megabytes)
        for count, run in runs.items()
    )
    yield "one-collection", markdown(("articles", "seconds", "ratio", "MB"), rows)
