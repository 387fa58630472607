"""What a killed one-off run leaves is cleared away, and nothing else is."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from themeflow.graph.engines.local_server import find_server
from themeflow.workspace.temporary import temporary_workspace

RUN = """
import sys
from themeflow.graph.engines.local_server import start_server
from themeflow.workspace.temporary import temporary_workspace

with temporary_workspace(sys.argv[1]) as workspace:
    (workspace.folder / "article").write_text("An invented article.")
    if sys.argv[1] == "neo4j":
        start_server(workspace.folder)
    print(workspace.folder, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))


@contextmanager
def running(graph="embedded"):
    with subprocess.Popen([sys.executable, "-c", RUN, graph], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        yield run, Path(run.stdout.readline().decode().strip())


def kill_with_its_watcher(run):
    [watcher] = [child for child in psutil.Process(run.pid).children() if child.cmdline()[0] == "/bin/sh"]
    watcher.kill()
    run.kill()
    run.wait()


def later_run():
    with temporary_workspace():
        pass


def test_a_killed_run_is_cleared_with_no_later_one():
    with running() as (run, folder):
        assert (folder / "article").exists()
        run.kill()
    for _ in range(1200):
        if not folder.exists():
            break
        time.sleep(0.05)
    assert not folder.exists()


def test_a_later_run_clears_only_what_is_ours_and_abandoned(tmp_path, monkeypatch):
    with running() as (run, folder):
        later_run()
        assert (folder / "article").exists()
        kill_with_its_watcher(run)
    copy = shutil.copytree(folder, tmp_path / "themeflow-mycopy12")
    with monkeypatch.context() as patch:
        patch.setattr("os.geteuid", lambda: os.getuid() + 1)
        later_run()
    assert (folder / "article").exists()
    later_run()
    assert list(tmp_path.iterdir()) == [copy] and (copy / "article").exists()


def test_the_neo4j_of_a_killed_run_is_stopped():
    with running("neo4j") as (run, folder):
        server = psutil.Process(find_server(folder).pid)
        kill_with_its_watcher(run)
    later_run()
    assert not folder.exists()
    assert not server.is_running() or server.status() == psutil.STATUS_ZOMBIE
