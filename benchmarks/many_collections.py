"""How time and memory grow with the number of collections, and what a million articles would cost."""

import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.processes import median_seconds, run_themeflow
from themeflow import Workspace
from themeflow.etl.readers import find_files, read_file
from themeflow.store.database import FILE_NAME
from themeflow.types import Article

_ARTICLES_A_STORY = 10
_SIZES = (1, 100, 1000)
_HEADER = ("articles", "collections", "ingest, s", "ms an article", "ratio", "MB", "one stored summary, s", "ratio")


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    topics = (sorted((bench.data / corpus / "docs").iterdir()) for corpus in ("duc2004", "tac2009"))
    stories = [[a for file in find_files(topic) for a in read_file(file)] for some in topics for topic in some]
    with TemporaryDirectory(dir=bench.work) as name:
        folders = {size: Path(name, str(size)) for size in _SIZES}
        runs = {
            size: run_themeflow("ingest", _write(stories, size, Path(name, f"{size}-files")), "-w", folder)
            for size, folder in folders.items()
        }
        asked = median_seconds(*(("-m", "themeflow", "summarize", "-w", w, "-c", "story-0") for w in folders.values()))
        largest = folders[_SIZES[-1]]
        worked = Workspace(largest).sql("SELECT sum(seconds) FROM ledger").item()
        tables_size = (largest / FILE_NAME).stat().st_size
        graph_size = sum(file.stat().st_size for file in largest.rglob("*") if file.is_file()) - tables_size
    each = {size: 1000 * run.seconds / size / _ARTICLES_A_STORY for size, run in runs.items()}
    rows = [
        (
            *(f"{count:,}" for count in (size * _ARTICLES_A_STORY, size)),
            *(f"{value:.0f}" for value in (run.seconds, each[size])),
            f"{each[size] / each[100]:.2f}",
            run.megabytes,
            *(f"{value:.2f}" for value in (seconds, seconds / asked[0])),
        )
        for (size, run), seconds in zip(runs.items(), asked, strict=True)
    ]
    yield "many-collections", markdown(_HEADER, rows)
    times = 1_000_000 / _SIZES[-1] / _ARTICLES_A_STORY
    costs = (
        ("Hours in workers", f"{times * worked / 3600:.0f}"),
        ("Hours on two cores", f"{times * runs[_SIZES[-1]].seconds / 3600:.0f}"),
        ("Hours of CPU in the one writer", f"{times * runs[_SIZES[-1]].own_cpu / 3600:.1f}"),
        ("DuckDB, GB", f"{times * tables_size / 1e9:.0f}"),
        ("The embedded graph, GB", f"{times * graph_size / 1e9:.0f}"),
    )
    yield "million", markdown(("a million articles", "100 times the cost of 10,000"), costs)


def _write(stories: list[list[Article]], count: int, folder: Path) -> Path:
    """The stories over and over, as JSON Lines. A last sentence makes each article a new one."""
    folder.mkdir()
    for number, articles in enumerate(islice(cycle(stories), count)):
        rows = (
            {"collection": f"story-{number}", "date": str(a.date), "text": f"{a.text}\n\nThis was edition {number}."}
            for a in articles[:_ARTICLES_A_STORY]
        )
        (folder / f"{number}.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return folder
