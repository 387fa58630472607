"""What a repeated ingest costs beside the first, as whole processes on a copy of DUC 2004's articles."""

import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import ROOT, Bench, markdown


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_ingest(articles: Path, workspace: Path) -> tuple[float, float]:
    """Seconds by the clock and of CPU, from the interpreter's start to its end."""
    clock, cpu = time.perf_counter(), _cpu_seconds()
    command = [sys.executable, "-m", "themeflow", "ingest", str(articles), "--each", "--prune", "-w", str(workspace)]
    subprocess.run(command, check=True)
    return time.perf_counter() - clock, _cpu_seconds() - cpu


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory(dir=bench.work) as scratch:
        articles = shutil.copytree(bench.data / "duc2004" / "docs", Path(scratch) / "articles")
        workspace = Path(scratch) / "workspace"
        times = {"first": time_ingest(articles, workspace), "no change": time_ingest(articles, workspace)}
        topic = min(articles.iterdir())
        topic.chmod(0o755)  # the copy of a read-only corpus is read-only
        shutil.copy(min((ROOT / "examples" / "dam-collapse").glob("*.txt")), topic)
        times["one article added"] = time_ingest(articles, workspace)
    first_clock, first_cpu = times["first"]
    rows = (
        (name, f"{clock:.1f}", f"{clock / first_clock:.1%}", f"{cpu:.1f}", f"{cpu / first_cpu:.1%}")
        for name, (clock, cpu) in times.items()
    )
    yield "incremental", markdown(("ingest", "seconds", "of the first", "CPU seconds", "of the first"), rows)
