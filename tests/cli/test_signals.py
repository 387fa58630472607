"""Ctrl-C and SIGTERM give the usual exit codes and print nothing, wherever they land."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import platformdirs
import psutil
import pytest

from tests.stories import BRIDGE, ORCHARD, ROOT, write_story

ENDLESS_SQL = "SELECT sum(hash(range)) FROM range(1000000000000000)"
ENDLESS_CYPHER = (
    "UNWIND range(1, 9999) AS a UNWIND range(1, 9999) AS b UNWIND range(1, 9999) AS c RETURN sum((a + b + c) % 7)"
)
# The command, after a script's changes to it. `reached` tells the test that the moment has come.
COMMAND = """
import os, pathlib, sys, time
import platformdirs
platformdirs.user_state_path = lambda _: pathlib.Path({state!r})
def reached():
    print("reached", flush=True)
def announce(owner, name):
    method = getattr(owner, name)
    setattr(owner, name, lambda *arguments, **more: (reached(), method(*arguments, **more))[1])
{changes}
from themeflow.cli.main import main
main()
"""
IN_SQL = "from themeflow.store.database import Database; announce(Database, '_answer')"
IN_CYPHER = "from themeflow.graph.engines import Graph; announce(Graph, 'query')"
IN_IMPORT = """
class Slow:
    def find_spec(self, name, *_):
        if name == {!r}:
            reached()
            time.sleep(60)
sys.meta_path.insert(0, Slow())
"""
IN_FINALIZER = """
class Slow:
    def __del__(self):
        reached()
        time.sleep(60)
import themeflow.cli.main
themeflow.cli.main.run = lambda _: (Slow() and None, time.sleep(600))
"""
IN_WORKERS = """
import dataclasses
from themeflow.workspace.building import pool
from themeflow.workspace.building import runner
from themeflow.workspace import stages
runner._CHARACTERS_A_WORKER = 1
stages.STAGES["parse"] = dataclasses.replace(stages.STAGES["parse"], function="tests.workspace.faulty_stages:hangs")
announce(pool.Pool, "submit")
"""
each_signal = pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "term"])


@contextmanager
def running(changes, *arguments):
    script = COMMAND.format(state=str(platformdirs.user_state_path("themeflow")), changes=changes)
    with subprocess.Popen(
        [sys.executable, "-c", script, *map(str, arguments)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline() == b"reached\n"
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def assert_stops(process, number, send=os.killpg):
    """Its pipes close only when all of its processes have ended."""
    send(process.pid, number)
    _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors.decode()) == (128 + number, "")


@each_signal
@pytest.mark.parametrize("write", [[], ["--write"]], ids=["read", "write"])
def test_during_sql(example_copy, number, write):
    query = f"DELETE FROM documents; {ENDLESS_SQL}" if write else ENDLESS_SQL
    with running(IN_SQL, "sql", "-w", example_copy.folder, query, *write) as process:
        time.sleep(0.3)
        assert_stops(process, number)
    assert example_copy.sql("SELECT count(*) FROM documents").item() > 0
    assert not (example_copy.folder / "writer.pid").exists()


@each_signal
@pytest.mark.parametrize("engine", ["embedded", "server"])
def test_during_cypher(number, engine, small_on):
    workspace = small_on(engine)
    write = ["--write", "--whole-server"] if number == signal.SIGTERM else []
    with running(IN_CYPHER, "cypher", "-w", workspace.folder, ENDLESS_CYPHER, *write) as process:
        time.sleep(1)
        assert_stops(process, number)
    assert not (workspace.folder / "writer.pid").exists()
    assert workspace.cypher("MATCH (d:Document {workspace: $workspace}) RETURN count(d)").item() == len(BRIDGE)
    for _ in range(100 if engine == "server" else 0):
        if ENDLESS_CYPHER not in workspace.cypher("SHOW TRANSACTIONS YIELD currentQuery")["currentQuery"]:
            return
        time.sleep(0.1)
    assert engine == "embedded", "the server is still running the query"


@each_signal
@pytest.mark.parametrize("changes", [IN_IMPORT.format("typer"), IN_IMPORT.format("_duckdb"), IN_FINALIZER])
def test_during_start_up(example, number, changes):
    with running(changes, "status", "-w", example.folder) as process:
        assert_stops(process, number)


@each_signal
@pytest.mark.parametrize(("moment", "send"), [("start", os.killpg), ("work", os.killpg), ("work", os.kill)])
def test_with_workers(tmp_path, monkeypatch, number, moment, send):
    monkeypatch.setenv("WORKER_PID", str(mark := tmp_path / "pid"))
    news = write_story(tmp_path / "news", BRIDGE | ORCHARD)
    with running(IN_WORKERS, "ingest", news, "-w", tmp_path / "w", "--jobs", "2") as process:
        while process.poll() is None and not (mark.exists() if moment == "work" else has_worker(process)):
            time.sleep(0.01)
        assert_stops(process, number, send)
    assert not (tmp_path / "w" / "stage.running").exists()


def has_worker(process):
    with suppress(psutil.Error):
        return any("LokyProcess" in " ".join(child.cmdline()) for child in psutil.Process(process.pid).children())
