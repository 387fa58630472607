"""The default method on scraped web pages."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.quality import comparisons


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    yield from comparisons(bench, "web")
