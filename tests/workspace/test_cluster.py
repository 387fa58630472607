"""Ingest on real Dask processes, all on loopback."""

import json
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import dask.config
import pytest

from benchmarks.kills import contents
from tests.dask_cluster import DaskCluster, certificates, until
from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import Workspace
from themeflow.workspace.building import plan
from themeflow.workspace.building.cluster import workers as cluster
from themeflow.workspace.building.cluster.connection import Connection

IMPATIENT = {"distributed.comm.timeouts.connect": "1s"}


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """Two collections that share their articles, and one that can be a single task from text to graph."""
    folder = tmp_path_factory.mktemp("news")
    for name, story in {"bridge": BRIDGE, "orchard": ORCHARD, "again": BRIDGE}.items():
        write_story(folder / name, story)
    return folder


@pytest.fixture(scope="module")
def expected(news, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("local"))
    workspace.ingest(news, each=True, jobs=1)
    found = contents(workspace)
    assert found["tokens"] and found["EXPRESSES"] and len(found["summaries"]) == 3
    return found


@pytest.fixture(scope="module")
def running_with_tls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    with DaskCluster(folder, certificates(folder)) as running:
        with dask.config.set(running.tls):
            running.ready().add_workers("only", threads=2)
        yield running


@pytest.fixture
def secure(running_with_tls):
    with dask.config.set(running_with_tls.tls):
        yield running_with_tls


@pytest.fixture
def refused(cli, news, tmp_path):
    """Ingest through a scheduler, and give the one line of its failure."""

    def call(address, *options, code=1):
        outcome = cli("ingest", news, "--each", "-w", tmp_path / "w", "--scheduler", address, *options)
        assert (outcome.code, outcome.err.count("\n")) == (code, 1), outcome.err
        return outcome.err

    return call


def midway(patch, action):
    """Act once, when the articles are stored and the first collection is about to be sent."""
    submit, actions = Connection.submit, [action]

    def watched(self, function, versions, model, recipes, packed):
        if "parse" not in recipes and actions:
            actions.pop()()
        return submit(self, function, versions, model, recipes, packed)

    patch.setattr(Connection, "submit", watched)


def empty_model(folder, name):
    """A model that has a name and a version, and cannot be loaded."""
    meta = json.dumps({"lang": "en", "name": name, "version": "3.8.0"})
    return str(write_story(folder, {"config.cfg": "", "meta.json": meta}))


def count(folder, table):
    return Workspace(folder).sql(f"SELECT count(*) FROM {table}").item()


def test_no_workers_then_a_killed_worker_then_a_killed_scheduler(news, expected, refused, tmp_path, monkeypatch):
    with DaskCluster(tmp_path) as running:
        running.ready()
        with dask.config.set({"distributed.comm.timeouts.connect": "2s"}):
            assert "has no workers" in refused(running.address)
        workers = running.add_workers("first", "second")

        with running.client() as client, ThreadPoolExecutor(1) as thread, monkeypatch.context() as patch:
            at = {address: workers[about["name"]] for address, about in client.scheduler_info()["workers"].items()}

            def signal_all(number):
                for worker in workers.values():
                    worker.send_signal(number)

            def kill_one_that_holds_a_task():
                busy = until(lambda: [address for address, tasks in client.processing().items() if tasks])
                at[busy[0]].kill()
                signal_all(signal.SIGCONT)

            # Both are paused, so that the task cannot end before the kill.
            midway(patch, lambda: (signal_all(signal.SIGSTOP), thread.submit(kill_one_that_holds_a_task)))
            Workspace(tmp_path / "killed").ingest(news, each=True, scheduler=running.address)
        assert {worker.poll() for worker in workers.values()} == {-signal.SIGKILL, None}
        assert contents(Workspace(tmp_path / "killed")) == expected
        assert running.address not in str(Workspace(tmp_path / "killed").sql("FROM settings").rows())

        midway(monkeypatch, running.scheduler.kill)
        with dask.config.set({"distributed.comm.timeouts.connect": "3s"}):
            assert "Lost the Dask scheduler" in refused(running.address)
    assert count(tmp_path / "w", "tokens") == len(expected["tokens"])
    Workspace(tmp_path / "w").ingest(jobs=1)
    assert contents(Workspace(tmp_path / "w")) == expected


def test_tls_into_neo4j_with_the_workers_own_model(secure, news, expected, neo4j_address, tmp_path, caplog):
    workspace = Workspace(tmp_path / "w", neo4j_address, empty_model(tmp_path / "model", "core_web_sm"))
    workspace.ingest(news, each=True, scheduler=secure.address)
    assert contents(workspace) == expected
    assert "--nthreads 1" in caplog.text


def test_each_process_listens_on_one_loopback_port(secure):
    assert secure.listeners() == [["127.0.0.1"], ["127.0.0.1"]]


def test_a_worker_with_other_recipes_is_refused(secure, refused, tmp_path, monkeypatch):
    recipe = plan.recipe
    monkeypatch.setattr(plan, "recipe", lambda name, model: recipe(name, model) + "newer" * (name == "mentions"))
    assert "is refused. Its stage mentions has another version" in refused(secure.address)
    assert count(tmp_path / "w", "ledger") == 0


def test_a_worker_with_another_themeflow_is_refused(secure, refused, tmp_path, monkeypatch):
    versions = cluster.library_versions() | {"themeflow": "99"}
    monkeypatch.setattr(cluster, "library_versions", lambda: versions)
    assert "the writer has 99" in refused(secure.address)
    assert count(tmp_path / "w", "ledger") == 0


def test_a_worker_without_the_model_is_refused(secure, refused, tmp_path):
    assert "Install en_own-3.8.0 there" in refused(secure.address, "--model", empty_model(tmp_path / "model", "own"))
    assert count(tmp_path / "w", "ledger") == 0


def test_tls_needs_the_clusters_certificates(running_with_tls, refused, tmp_path):
    assert "needs certificates" in refused(running_with_tls.address, code=2)
    with dask.config.set(certificates(tmp_path) | IMPATIENT):
        assert "certificate verify failed" in refused(running_with_tls.address)
        (tmp_path / "key.pem").unlink()
        assert "do not load" in refused(running_with_tls.address)


def test_what_stops_a_run_before_any_task(refused, tmp_path, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert "--jobs" in refused(address, "--jobs", "2", code=2)
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, "distributed", None)
            assert "themeflow[dask]" in refused(address)
        assert not (tmp_path / "w").exists()
        with dask.config.set(IMPATIENT):
            assert "Cannot reach a Dask scheduler" in refused(address)
    assert count(tmp_path / "w", "documents") == 5
