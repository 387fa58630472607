"""Kills, full disks, lost graphs and other processes, with real stores."""

import os
import resource
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import duckdb
import pytest

from benchmarks.kills import Nights, contents
from tests.stories import BRIDGE, ORCHARD, build_bridge, write_story
from themeflow import ThemeflowError, Workspace
from themeflow.graph.engines.neo4j import Neo4jGraph
from themeflow.workspace.session import open_session

SENTENCES = "MATCH (s:Sentence {workspace: $workspace}) RETURN count(s) AS n"
EDGES = "MATCH (s:Sentence {workspace: $workspace})-[e]->() RETURN count(e) AS n"


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    edited = BRIDGE["repairs.txt"].replace("$9 million", "$11 million")
    return Nights(tmp_path_factory.mktemp("nights"), [*BRIDGE.values(), *ORCHARD.values(), edited])


@pytest.fixture(scope="module")
def built_bridge(tmp_path_factory):
    """Not the one that all share, since the readers here build stages in it."""
    return build_bridge(tmp_path_factory.mktemp("built"))


def nodes_of(owner, workspace):
    return workspace.cypher("MATCH (n) WHERE n.workspace = $owner RETURN count(n) AS n", {"owner": owner}).item()


def owner(workspace):
    return workspace.cypher("RETURN $workspace AS id").item()


def test_kills_on_the_embedded_engine(nights):
    assert [trial.differences for trial in nights.trials("embedded", 4)] == [[]] * 4


def test_kills_on_neo4j(nights, neo4j_address):
    assert [trial.differences for trial in nights.trials(neo4j_address, 2)] == [[]] * 2


@contextmanager
def no_file_beyond(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_disk_that_fills_at_one_point_after_another(built_bridge, cli, tmp_path):
    command = ("ingest", built_bridge.folder.parent / "bridge", "-c", "bridge", "-w", tmp_path / "w")
    for size in (5_000, 100_000, 600_000):
        with no_file_beyond(size):
            outcome = cli(*command)
        assert (outcome.code, outcome.err.count("\n")) == (1, 1)
    assert cli(*command).code == 0
    assert contents(Workspace(tmp_path / "w")) == contents(built_bridge)


def test_every_reader_rebuilds_a_lost_graph(built_bridge, small):
    for read in (Workspace.summarize, Workspace.themes, lambda workspace: workspace.cypher(EDGES).item()):
        (small.folder / "themeflow.lbug").unlink()
        assert read(small) == read(built_bridge)


def test_a_reader_waits_for_a_writer_and_names_it(small, caplog):
    found = []
    reader = threading.Thread(target=lambda: found.extend(small.collections()))
    with open_session(small.folder, write=True):
        reader.start()
        while reader.is_alive() and not caplog.text:
            time.sleep(0.01)
        assert (found, f"process {os.getpid()} is writing" in caplog.text) == ([], True)
    reader.join()
    assert found == ["bridge"]


def test_a_stock_duckdb_client_is_named(small):
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    command = [sys.executable, "-c", script, small.folder / "themeflow.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        client.stdout.readline()
        with pytest.raises(ThemeflowError, match=f"is held by .*PID {client.pid}"):
            small.summarize()
    with duckdb.connect(command[-1]), pytest.raises(ThemeflowError, match="another connection in this program"):
        small.summarize()


def test_a_read_only_folder_is_read(built_bridge, small):
    # Root may write anywhere, unless it gives that up.
    plain_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for path in (*small.folder.iterdir(), small.folder):
        path.chmod(0o555)
    try:
        read, write = (
            subprocess.run(
                [*plain_user, sys.executable, "-m", "themeflow", name, "-w", small.folder],
                capture_output=True,
                text=True,
            )
            for name in ("summarize", "ingest")
        )
    finally:
        small.folder.chmod(0o755)
    assert (read.returncode, "Orlen Bridge" in read.stdout) == (0, True)
    assert (write.returncode, "has to write to the workspace" in write.stderr) == (1, True)


def test_moves_between_engines_change_no_result_and_leave_no_graph(example, example_copy, small, neo4j_address):
    moved, witness = Workspace(example_copy.folder, neo4j_address), Workspace(small.folder, neo4j_address)
    witness.ingest()
    assert (moved.summarize(), moved.themes()) == (example.summarize(), example.themes())
    assert not list(moved.folder.glob("themeflow.lbug*"))
    left = owner(moved)
    assert nodes_of(left, witness)
    assert Workspace(moved.folder, "embedded").summarize() == example.summarize()
    assert nodes_of(left, witness) == 0


def test_a_copy_on_neo4j_leaves_its_original_alone_and_a_wiped_graph_comes_back(small, tmp_path, neo4j_address):
    Workspace(small.folder, neo4j_address).ingest()
    before, first = contents(small), owner(small)
    copy = Workspace(shutil.copytree(small.folder, tmp_path / "twin"))
    copy.ingest(write_story(tmp_path / "orchard", ORCHARD), "bridge")
    renamed = Workspace(small.folder.rename(tmp_path / "renamed"))
    assert owner(copy) != owner(renamed) == first
    assert contents(renamed) == before
    copy.cypher("MATCH (n) WHERE n.workspace = $id DETACH DELETE n", {"id": first}, write=True, whole_server=True)
    assert renamed.cypher(SENTENCES).item() == len(before["Sentence"])


@contextmanager
def relay(address):
    """Another loopback address for a server, and an event. While that is set, connections through it are cut."""
    target, down = urlsplit(address), threading.Event()

    def pump(source, sink):
        with source, suppress(OSError):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(1 << 16)) and not down.is_set():
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def serve():
        with suppress(OSError):
            while True:
                pair = (listener.accept()[0], socket.create_connection((target.hostname, target.port)))
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}", down


def test_neo4j_goes_away_between_nodes_and_edges(built_bridge, small, neo4j_address, cli, monkeypatch):
    add_edges = Neo4jGraph._add_edges
    with relay(neo4j_address) as (address, down):
        with monkeypatch.context() as patch:
            patch.setattr(Neo4jGraph, "_add_edges", lambda *arguments: (down.set(), add_edges(*arguments)))
            outcome = cli("ingest", "-w", small.folder, "--graph", address)
        assert (outcome.code, outcome.err.count("\n"), "Cannot reach Neo4j" in outcome.err) == (1, 1, True)
        down.clear()
        assert small.cypher(EDGES).item() == built_bridge.cypher(EDGES).item()
        assert contents(small) == contents(built_bridge)
