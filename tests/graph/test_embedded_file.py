import os
import subprocess
import sys

import pytest

from themeflow.graph import schema
from themeflow.graph.engines import Build, open_graph

BUILT = {("flood", "discourse"): "one"}


def build(folder):
    with open_graph("embedded", folder, "w", write=True) as graph:
        graph.load("discourse", [Build("flood", "one", {})])


def builds(folder):
    with open_graph("embedded", folder, "w", write=False) as graph:
        return graph.builds()


def test_a_reader_creates_no_file(tmp_path):
    assert (builds(tmp_path), list(tmp_path.iterdir())) == ({}, [])


@pytest.mark.parametrize("fault", ["garbage", "truncated", "overwritten", "declaration", "dropped table"])
def test_an_unusable_graph_is_empty_and_rebuilt_with_one_notice(tmp_path, monkeypatch, caplog, fault):
    build(tmp_path)
    file = tmp_path / "themeflow.lbug"
    data = file.read_bytes()
    if fault == "declaration":
        monkeypatch.setattr(schema, "schema_digest", lambda: "another")
    elif fault == "dropped table":
        with open_graph("embedded", tmp_path, "w", write=True) as graph:
            graph.query("DROP TABLE REDUNDANT", write=True)
    else:
        damaged = {"garbage": b"junk", "truncated": data[:5000], "overwritten": data[:5000].ljust(len(data), b"x")}
        before = file.stat()
        file.write_bytes(damaged[fault])
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # a failing disk leaves the time alone
    assert builds(tmp_path) == {}
    build(tmp_path)
    assert builds(tmp_path) == BUILT
    assert caplog.text.count("will be rebuilt") == 1


def test_a_killed_writer_leaves_the_graph_as_it_was(tmp_path):
    build(tmp_path)
    script = (
        "import sys, pathlib; from themeflow.graph.engines import open_graph\n"
        "graph = open_graph('embedded', pathlib.Path(sys.argv[1]), 'w', write=True)\n"
        "graph.drop(['flood']); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        writer.kill()
    assert builds(tmp_path) == BUILT
    open_graph("embedded", tmp_path, "w", write=True).close()
    assert {path.name for path in tmp_path.iterdir()} == {"themeflow.lbug", "themeflow.lbug.stamp"}


def test_a_kill_between_the_stamp_and_its_file_keeps_the_older_graph(tmp_path):
    build(tmp_path)
    older = (tmp_path / "themeflow.lbug").read_bytes()
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        graph.drop(["flood"])
    (tmp_path / "themeflow.lbug").write_bytes(older)
    assert builds(tmp_path) == BUILT


def test_a_long_run_keeps_its_loads_as_it_goes(tmp_path, monkeypatch):
    monkeypatch.setattr("themeflow.graph.engines.embedded._SECONDS_A_DRAFT", 0)
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        graph.load("discourse", [Build("flood", "one", {})])
        assert builds(tmp_path) == BUILT
