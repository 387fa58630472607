"""Kill an ingest at seeded random points, run it again, and compare the workspace with a clean build.

A trial is one of two nights: the first ingest, or the next, which edits an article and removes a collection. The
ingest is a process of its own that reports each phase that it enters. It gets SIGKILL at a random moment of the
chosen phase, judged by how long that phase took in a clean build.
"""

import multiprocessing
import os
import random
import shutil
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.bench import ROOT, Bench, markdown
from themeflow import Workspace
from themeflow.graph import schema
from themeflow.graph.engines.local_server import start_server, stop_server
from themeflow.sql import table_schemas
from themeflow.workspace.session import open_session
from themeflow.workspace.stages import STAGES

KILLS = 26  # a few come too late, and at least 20 must land
SEED = 0
PHASES = {
    "create": ("themeflow.store.settings", "create_database"),
    "store": ("themeflow.workspace.articles.ingest", "store_entries"),
    "remove": ("themeflow.graph.engines.layers:Graph", "drop"),
    "analyse": ("themeflow.workspace.building.workers", "run_task"),
    "commit": ("themeflow.workspace.building.writer", "_commit"),
    "load": ("themeflow.graph.engines.layers:Graph", "load"),
    "close graph": ("themeflow.graph.engines.embedded:EmbeddedGraph", "close"),
    "close tables": ("themeflow.store.database:Database", "close"),
}
# The phases to aim at on the first night and on the second. Neo4j has no file to close, so it gets another load.
AIMS = (
    ("load", "commit"),
    ("create", "load"),
    ("commit", "remove"),
    ("close graph", "store"),
    ("analyse", "close tables"),
)
_BETWEEN = "between"
_SHORTEST_SECONDS = 0.002  # a shorter call had nothing to do

# Each ingest is forked from a process that has done the imports and loaded the model, where a kill would show nothing.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        __name__,
        "benchmarks.loaded_model",
        "neo4j",
        "ladybug",
        *(stage.function.partition(":")[0] for stage in STAGES.values()),
    ]
)


@dataclass(frozen=True)
class Trial:
    phase: str  # where the kill landed
    differences: list[str]  # the tables, labels and results that are not as in a clean build


def contents(workspace: Workspace) -> dict[str, Any]:
    """Every table, node and edge, and then the summaries. Nothing is repaired before it is read."""
    found: dict[str, Any] = {}
    with open_session(workspace.folder, write=False) as session:
        for table in table_schemas().keys() - {"settings"}:
            rows = session.database.query(f'FROM "{table}"').drop("seconds", strict=False).rows()
            found[table] = sorted(map(repr, rows))
        for label in schema.NODES:
            nodes = session.graph.query(f"MATCH (n:`{label}`) WHERE n.workspace = $workspace RETURN n")["n"]
            found[label] = sorted(_properties(node) for node in nodes)
        for kind in schema.EDGES:
            text = f"MATCH (a)-[e:`{kind}`]->(b) WHERE a.workspace = $workspace RETURN a.key AS a, b.key AS b, e"
            found[kind] = sorted((a, b, _properties(edge)) for a, b, edge in session.graph.query(text).iter_rows())
    found["summaries"] = workspace.summarize_all()
    return found


def _properties(element: dict[str, Any]) -> str:
    return repr(sorted((k, v) for k, v in element["properties"].items() if k != "workspace" and v is not None))


def _night(folder: Path, news: Path, address: str, environment: dict[str, str], report: Connection) -> None:
    os.environ.update(environment, XDG_STATE_HOME=str(news.parent / "state"))

    def reporting(phase: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            report.send((phase, time.monotonic()))
            result = function(*arguments, **options)
            report.send((_BETWEEN, time.monotonic()))
            return result

        return call

    for phase, (owner, name) in PHASES.items():
        setattr(resolve_name(owner), name, reporting(phase, getattr(resolve_name(owner), name)))
    _ingest(folder, news, address)


def _ingest(folder: Path, news: Path, address: str) -> None:
    Workspace(folder, address).ingest(news, each=True, prune=True, jobs=1)


class Nights:
    """The two nights' articles, and what a clean build of each holds."""

    def __init__(self, scratch: Path, articles: Sequence[str]) -> None:
        """Four articles: two for the collection that stays, one for the one that goes, and the second as edited."""
        self._scratch, self._news = scratch, scratch / "news"
        first, second, third, edited = articles
        self._files = (
            {"stays/a.txt": first, "stays/b.txt": second, "goes/c.txt": third},
            {"stays/a.txt": first, "stays/b.txt": edited},
        )
        self._clean = []
        for night in (0, 1):
            self._write(night)
            clean = Workspace(scratch / f"clean-{night}")
            clean.ingest(self._news, each=True, jobs=1)
            self._clean.append(contents(clean))

    def trials(self, address: str, kills: int) -> Iterator[Trial]:
        draw = random.Random(SEED)
        timed = self._scratch / f"timed-{time.monotonic_ns()}"
        lengths = [_lengths(self._run(timed, night, address)) for night in (0, 1)]
        for number in range(kills):
            pair, night = divmod(number, 2)
            folder = timed.with_name(f"{timed.name}-{pair}")
            aim = AIMS[pair % len(AIMS)][night]
            aim = aim if aim in lengths[night] else "load"
            call, seconds = draw.choice(lengths[night][aim])
            events = self._run(folder, night, address, (aim, call, draw.random() * seconds))
            _ingest(folder, self._news, address)
            found = contents(Workspace(folder))
            yield Trial(events[-1][0], sorted(name for name in found if found[name] != self._clean[night][name]))

    def _write(self, night: int) -> None:
        for path in self._news.glob("*/*.txt"):
            if str(path.relative_to(self._news)) not in self._files[night]:
                shutil.rmtree(path.parent)
        for name, text in self._files[night].items():
            path = self._news / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            os.utime(path, (len(text), len(text)))

    def _run(
        self, folder: Path, night: int, address: str, kill: tuple[str, int, float] | None = None
    ) -> list[tuple[str, float]]:
        """The phases that an ingest entered. `kill` is a phase, which of its calls, and how long after it begins."""
        self._write(night)
        reports, report = _PROCESSES.Pipe(duplex=False)
        hold, release = _PROCESSES.Pipe(duplex=False)
        arguments = (hold if kill else None, folder, self._news, address, dict(os.environ), report)
        process = _PROCESSES.Process(target=_night_until_killed, args=arguments)
        process.start()
        report.close()
        events: list[tuple[str, float]] = []
        with reports, hold, release, suppress(EOFError):
            while True:
                events.append(reports.recv())
                if kill and (events[-1][0] == "ended" or [name for name, _ in events].count(kill[0]) > kill[1]):
                    time.sleep(max(0, events[-1][1] + kill[2] - time.monotonic()))
                    process.kill()
                    kill = None
        process.join()
        if process.exitcode != (-signal.SIGKILL if arguments[0] else 0):
            raise RuntimeError(f"The ingest ended with {process.exitcode}.")
        return events


def _night_until_killed(hold: Connection | None, *arguments: Any) -> None:
    """A kill that comes too late is reported as such."""
    _night(*arguments)
    if hold:
        arguments[-1].send(("ended", time.monotonic()))
        hold.poll(60)


def _lengths(events: list[tuple[str, float]]) -> dict[str, list[tuple[int, float]]]:
    """For each phase, the number and length of each call that did some work."""
    lengths: dict[str, list[tuple[int, float]]] = {}
    calls: Counter[str] = Counter()
    begun: list[tuple[str, int, float]] = []
    for name, moment in events:
        if name != _BETWEEN:
            begun.append((name, calls[name], moment))
            calls[name] += 1
        elif moment - (call := begun.pop())[2] > _SHORTEST_SECONDS:
            lengths.setdefault(call[0], []).append((call[1], moment - call[2]))
    return lengths


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    articles = [path.read_text("utf-8") for path in sorted((ROOT / "examples/dam-collapse").glob("*.txt"))[:4]]
    rows = []
    with TemporaryDirectory(dir=bench.work) as name:
        scratch = Path(name)
        nights = Nights(scratch, articles)
        try:
            server = start_server(scratch)
            os.environ.update(NEO4J_USERNAME=server.username, NEO4J_PASSWORD=server.password, XDG_STATE_HOME=name)
            for _ in range(2):  # a fresh Java is slow, and kills aimed by its times would come too late
                list(nights.trials(server.address, 0))
            for engine, address in (("embedded", "embedded"), ("Neo4j", server.address)):
                trials = []
                for trial in nights.trials(address, KILLS):
                    print(engine, trial, file=sys.stderr)
                    trials.append(trial)
                landed = Counter(trial.phase for trial in trials)
                where = ", ".join(f"{phase} {count}" for phase, count in landed.most_common())
                rows.append([engine, len(trials), sum(not trial.differences for trial in trials), where])
        finally:
            stop_server(scratch)
    yield "kills", markdown(["engine", "kills", "equal to a clean build", "where the kills landed"], rows)
