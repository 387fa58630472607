"""The memory that ten megabytes of articles take as one collection, from raw files to a summary."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.processes import medians, run_themeflow
from benchmarks.samples import sample_bytes


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory(dir=bench.work) as scratch:
        heap = sample_bytes(bench, 10_000_000, Path(scratch, "heap"))
        count = len(list(heap.iterdir()))
        [run] = medians(lambda: run_themeflow("summarize", heap), times=bench.times)
    row = (f"{count:,}", f"{run.seconds:.0f}", run.megabytes)
    yield "ten-megabytes", markdown(("articles in 10 MB", "seconds", "MB"), [row])
