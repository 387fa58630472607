"""themeflow against sumy's LexRank on DUC 2004, as whole processes in one run."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.bench import Bench, markdown
from benchmarks.processes import Run, median, median_seconds, run_python, run_themeflow
from themeflow import Workspace
from themeflow.etl.readers import find_files, read_file

BESIDE_SUMY = ("work", "themeflow, s", "sumy, s", "times sumy's speed", "themeflow, MB", "sumy, MB")
_STAGES = "SELECT stage, sum(seconds) AS seconds FROM ledger GROUP BY stage ORDER BY seconds DESC"


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    documents = bench.data / "duc2004" / "docs"
    topics = sorted(documents.iterdir())
    with TemporaryDirectory(dir=bench.work) as scratch:
        texts = clean_texts(Path(scratch, "texts"), map(find_files, topics))
        rounds = []
        for _ in range(bench.times):
            folder = Path(mkdtemp(dir=scratch))
            workspace = folder / "workspace"
            ingest = run_themeflow("ingest", documents, "--each", "-w", workspace)
            stored = run_themeflow("summarize", "-w", workspace, "--all", "--out-dir", folder / "summaries")
            rounds.append((ingest + stored, stored, run_sumy(texts)))
        raw, stored, sumy = map(median, zip(*rounds, strict=True))
        one, bare = median_seconds(
            ("-m", "themeflow", "summarize", "-w", workspace, "-c", topics[0].name),
            ("-c", "import duckdb, polars, numpy, ladybug"),
            times=3 * bench.times,
        )
        stages = Workspace(workspace).sql(_STAGES).rows()
    works = {"DUC 2004, from raw files to 50 summaries": raw, "The same from the stored workspace": stored}
    yield "speed", markdown(BESIDE_SUMY, (beside_sumy(work, run, sumy) for work, run in works.items()))
    row = (f"{one:.2f}", f"{bare:.2f}", f"{one / bare:.1f}")
    yield "start-up", markdown(("one stored summary, s", "a bare import, s", "ratio"), [row])
    total = sum(seconds for _, seconds in stages)
    shares = ((f"`{stage}`", f"{seconds:.1f}", f"{seconds / total:.0%}") for stage, seconds in stages)
    yield "speed-stages", markdown(("stage", "seconds in workers", "share"), shares)


def clean_texts(folder: Path, collections: Iterable[list[Path]]) -> Path:
    """sumy reads no SGML, so it is given each collection's clean text, and is not charged for that."""
    folder.mkdir()
    for number, files in enumerate(collections):
        text = "\n\n".join(article.text for file in files for article in read_file(file))
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return folder


def run_sumy(texts: Path) -> Run:
    return run_python("-m", "benchmarks.sumy_peer", texts)


def beside_sumy(work: str, ours: Run, sumy: Run) -> tuple[str, ...]:
    times = (f"{ours.seconds:.1f}", f"{sumy.seconds:.1f}", f"{sumy.seconds / ours.seconds:.2f}")
    return work, *times, ours.megabytes, sumy.megabytes
