"""One collection's failure holds back no other."""

import dataclasses
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from tests.stories import BRIDGE, ORCHARD, ROOT, write_story
from themeflow import ThemeflowError, Workspace
from themeflow.etl.stage import Stage
from themeflow.workspace import stages
from themeflow.workspace.articles.entries import find_entries

FAULTY = "tests.workspace.faulty_stages"
INGEST = f"""
import sys
from themeflow import Workspace
from themeflow.etl.stage import Stage
from themeflow.workspace.building import runner
from themeflow.workspace import stages
from themeflow.workspace.articles.entries import find_entries
stages.STAGES["faulty"] = Stage("faulty", 1, "collection", "{FAULTY}:" + sys.argv[1], ("signatures",))
runner._CHARACTERS_A_WORKER = 1
entries = find_entries(sys.argv[2] + "/news", None, True)
Workspace(sys.argv[2] + "/w").ingest_entries(entries, ["faulty"], int(sys.argv[3]))
"""


@pytest.fixture
def news(tmp_path):
    for name, story in (("bridge", BRIDGE), ("orchard", ORCHARD), ("river", BRIDGE)):
        write_story(tmp_path / "news" / name, story)
    return tmp_path / "news"


def built(workspace):
    return set(workspace.sql("SELECT key FROM ledger WHERE stage = 'faulty'")["key"])


@pytest.mark.parametrize(("function", "reason"), [("raises", "no cherries"), ("gives_bad_rows", "were refused")])
def test_a_collection_that_fails_is_named_and_the_rest_are_built(news, tmp_path, monkeypatch, function, reason):
    monkeypatch.setitem(
        stages.STAGES, "faulty", Stage("faulty", 1, "collection", f"{FAULTY}:{function}", ("signatures",))
    )
    workspace = Workspace(tmp_path / "w")
    with pytest.raises(ThemeflowError, match=f"'orchard' could not be built.*{reason}"):
        workspace.ingest_entries(find_entries(news, None, True), ["faulty"], 1)
    assert built(workspace) == {"bridge", "river"}


def test_a_document_that_fails_holds_back_only_its_collection(news, tmp_path, monkeypatch):
    faulty = dataclasses.replace(stages.STAGES["parse"], function=f"{FAULTY}:raises", tables=("sentences",))
    workspace = Workspace(tmp_path / "w")
    with monkeypatch.context() as patch:
        patch.setitem(stages.STAGES, "parse", faulty)
        with pytest.raises(ThemeflowError, match=r"'orchard' could not be built: on \S*frost.txt"):
            workspace.ingest_entries(find_entries(news, None, True), ["parse"], 1)
        assert workspace.sql("SELECT count(*) FROM ledger").item() == len(BRIDGE)
        with workspace.ready(["parse"]) as (session, _):
            assert session.collection("bridge").name == "bridge"
            with pytest.raises(ThemeflowError, match="no cherries"):
                session.collection("orchard")


def test_a_stage_that_kills_its_process_does_so_only_once(news, tmp_path):
    command = [sys.executable, "-c", INGEST, "dies", tmp_path, "1"]
    first, second = (subprocess.run(command, cwd=ROOT, capture_output=True, text=True) for _ in range(2))
    assert first.returncode == -signal.SIGKILL
    assert "'orchard' could not be built: its worker died" in second.stderr
    assert built(Workspace(tmp_path / "w")) == {"bridge", "river"}


def test_workers_end_with_their_parent_and_hold_no_lock(news, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("WORKER_PID", str(tmp_path / "pid"))
    with subprocess.Popen([sys.executable, "-c", INGEST, "hangs", tmp_path, "2"], cwd=ROOT) as parent:
        while parent.poll() is None and not (tmp_path / "pid").exists():
            time.sleep(0.05)
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert Workspace(tmp_path / "w").collections() == ["bridge", "orchard", "river"]
    assert children and "Waiting" not in caplog.text
    for child in children:
        with suppress(psutil.NoSuchProcess):
            for _ in range(400):
                if child.status() == psutil.STATUS_ZOMBIE:
                    break
                time.sleep(0.05)
            else:
                pytest.fail(f"{child.cmdline()} outlived its parent")


@pytest.mark.parametrize(
    ("function", "reason"), [("raises", "no cherries"), ("gives_bad_rows", "were refused"), ("dies", "worker died")]
)
def test_a_lone_collection_that_fails_on_two_workers_is_named(news, tmp_path, monkeypatch, function, reason):
    monkeypatch.setitem(
        stages.STAGES, "faulty", Stage("faulty", 1, "collection", f"{FAULTY}:{function}", ("signatures",))
    )
    monkeypatch.setattr("themeflow.workspace.building.runner._CHARACTERS_A_WORKER", 1)
    workspace = Workspace(tmp_path / "w")
    with pytest.raises(ThemeflowError, match=f"'orchard' could not be built.*{reason}"):
        workspace.ingest_entries(find_entries(news / "orchard", "orchard", False), ["faulty"], 2)
    assert built(workspace) == set()
