"""themeflow against sumy's LexRank, as whole processes in one run."""

import random
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, markdown
from benchmarks.processes import Run, median_seconds, run_python, run_themeflow
from themeflow import Workspace
from themeflow.etl.readers import find_files, read_file

_HEADER = ("work", "themeflow, s", "peer", "peer, s", "ratio", "themeflow, MB", "peer, MB")
_STAGES = "SELECT stage, sum(seconds) AS seconds FROM ledger GROUP BY stage ORDER BY seconds DESC"


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    documents = bench.data / "duc2004" / "docs"
    topics = sorted(documents.iterdir())
    with TemporaryDirectory(dir=bench.work) as name:
        scratch = Path(name)
        workspace = scratch / "workspace"
        sumy = _sumy(scratch / "topics", map(find_files, topics))
        ingest = run_themeflow("ingest", documents, "--each", "-w", workspace)
        stored = run_themeflow("summarize", "-w", workspace, "--all", "--out-dir", scratch / "summaries")
        one, bare = median_seconds(
            ("-m", "themeflow", "summarize", "-w", workspace, "-c", topics[0].name),
            ("-c", "import duckdb, polars, numpy, ladybug"),
        )
        heap = sample_articles(bench, 100, scratch / "heap")
        rows = [
            _row("DUC 2004, from raw files to 50 summaries", ingest + stored, "sumy", sumy),
            _row("50 summaries from the stored workspace", stored, "sumy", sumy),
            ("One stored summary", f"{one:.2f}", "a bare import", f"{bare:.2f}", f"{one / bare:.2f}", "", ""),
            _row(
                "100 articles as one collection, from raw files",
                run_themeflow("summarize", heap),
                "sumy",
                _sumy(scratch / "all", [find_files(heap)]),
            ),
            _row("DUC 2004 into Neo4j", _into_neo4j(documents, scratch / "neo4j"), "embedded", ingest),
        ]
        stages = Workspace(workspace).sql(_STAGES).rows()
    yield "speed", markdown(_HEADER, rows)
    total = sum(seconds for _, seconds in stages)
    shares = ((f"`{stage}`", f"{seconds:.1f}", f"{seconds / total:.0%}") for stage, seconds in stages)
    yield "speed-stages", markdown(("stage", "seconds in workers", "share"), shares)


def sample_articles(bench: Bench, count: int, folder: Path) -> Path:
    """A folder of so many raw files, drawn from whole topics of DUC 2004, TAC 2009 and TAC 2010 in a seeded order."""
    topics = sorted(t for corpus in ("duc2004", "tac2009", "tac2010") for t in (bench.data / corpus / "docs").iterdir())
    random.Random(0).shuffle(topics)
    folder.mkdir()
    for number, file in enumerate([file for topic in topics for file in find_files(topic)][:count]):
        shutil.copyfile(file, folder / f"{number}-{file.name}")
    return folder


def _sumy(folder: Path, collections: Iterable[list[Path]]) -> Run:
    """sumy reads no SGML, so it is given each collection's clean text, and is not charged for that."""
    folder.mkdir()
    for number, files in enumerate(collections):
        text = "\n\n".join(article.text for file in files for article in read_file(file))
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return run_python("-m", "benchmarks.sumy_peer", folder)


def _into_neo4j(documents: Path, workspace: Path) -> Run:
    """The server is started first, since a nightly job finds it running."""
    run_themeflow("neo4j", "start", "-w", workspace)
    try:
        return run_themeflow("ingest", documents, "--each", "-w", workspace, "--graph", "neo4j")
    finally:
        run_themeflow("neo4j", "stop", "-w", workspace)


def _row(work: str, ours: Run, peer: str, theirs: Run) -> tuple[str, ...]:
    ratio = f"{ours.seconds / theirs.seconds:.2f}"
    return work, f"{ours.seconds:.1f}", peer, f"{theirs.seconds:.1f}", ratio, ours.megabytes, theirs.megabytes
