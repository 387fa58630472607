"""What a repeated ingest costs beside the first, as whole processes on a copy of DUC 2004's articles."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import ROOT, Bench, markdown
from benchmarks.processes import run_themeflow


def time_ingest(articles: Path, workspace: Path) -> float:
    return run_themeflow("ingest", articles, "--each", "--prune", "-w", workspace).seconds


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory(dir=bench.work) as scratch:
        articles = shutil.copytree(bench.data / "duc2004" / "docs", Path(scratch) / "articles")
        workspace = Path(scratch) / "workspace"
        times = {"first": time_ingest(articles, workspace), "no change": time_ingest(articles, workspace)}
        topic = min(articles.iterdir())
        topic.chmod(0o755)  # the copy of a read-only corpus is read-only
        shutil.copy(min((ROOT / "examples" / "dam-collapse").glob("*.txt")), topic)
        times["one article added"] = time_ingest(articles, workspace)
    rows = ((name, f"{seconds:.1f}", f"{seconds / times['first']:.1%}") for name, seconds in times.items())
    yield "incremental", markdown(("ingest", "seconds", "of the first"), rows)
