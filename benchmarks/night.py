"""A night's `ingest --group` and `digest` on a large workspace, against the same night on an empty one.

The stored articles are the first seven of each of 20 topics of TAC 2009, ingested once and cloned under earlier dates.
The night brings the other three of each, which go on with stored stories, and 14 new topics.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.clones import multiply
from benchmarks.processes import Run, medians, run_themeflow
from themeflow import Workspace
from themeflow.etl.readers import find_files, read_file

_OLD_TOPICS, _NEW_TOPICS, _STORED_A_TOPIC, _TIMES = 20, 14, 7, 72


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    stored, arriving = prepare(bench)
    with TemporaryDirectory(dir=bench.work) as scratch:

        def night(start: Path | None) -> Run:
            workspace = Path(scratch, "workspace")
            shutil.rmtree(workspace, ignore_errors=True)
            if start:
                shutil.copytree(start, workspace)
            ingest = run_themeflow("ingest", arriving, "--group", "-w", workspace)
            return ingest + run_themeflow("digest", "--mark-read", "-w", workspace)

        empty, large = medians(lambda: night(None), lambda: night(stored), times=bench.times)
    held = Workspace(stored).sql("SELECT count(*) FROM documents").item()
    rows = (
        (f"{count:,}", f"{run.seconds:.1f}", f"{run.seconds / empty.seconds:.2f}", run.megabytes)
        for count, run in ((0, empty), (held, large))
    )
    yield "night", markdown(("articles stored", "a night of 200, s", "ratio", "MB"), rows)


def prepare(bench: Bench) -> tuple[Path, Path]:
    """The large workspace and the night's files. Those of an earlier run are used if they are up to date."""
    stored, arriving, first = (bench.work / f"night-{name}" for name in ("workspace", "files", "first-files"))
    if stored.exists() and not any(map(len, Workspace(stored).status().collections["stale"])):
        return stored, arriving
    draft = bench.work / "night-draft"
    for folder in (stored, arriving, first, draft):
        shutil.rmtree(folder, ignore_errors=True)
    first.mkdir()
    arriving.mkdir()
    for number, topic in enumerate(sorted((bench.data / "tac2009" / "docs").iterdir())[: _OLD_TOPICS + _NEW_TOPICS]):
        for place, file in enumerate(sorted(find_files(topic), key=lambda file: str(read_file(file)[0].date))):
            folder = first if number < _OLD_TOPICS and place < _STORED_A_TOPIC else arriving
            shutil.copyfile(file, folder / f"{topic.name}-{file.name}")
    run_themeflow("ingest", first, "--group", "-w", draft)
    multiply(draft, _TIMES)
    run_themeflow("digest", "--mark-read", "-w", draft)
    return draft.rename(stored), arriving
