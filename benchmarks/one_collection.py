"""How time and memory grow with the size of one collection."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.processes import medians, run_themeflow
from benchmarks.samples import sample_articles

_COUNTS = (100, 1000)


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory(dir=bench.work) as scratch:
        heaps = [sample_articles(bench, count, Path(scratch, str(count))) for count in _COUNTS]
        works = (partial(run_themeflow, "summarize", heap) for heap in heaps)
        runs = dict(zip(_COUNTS, medians(*works, times=bench.times), strict=True))
    rows = (
        (f"{count:,}", f"{run.seconds:.1f}", f"{run.seconds / runs[100].seconds:.1f}", run.megabytes)
        for count, run in runs.items()
    )
    yield "one-collection", markdown(("articles", "seconds", "ratio", "MB"), rows)
