import subprocess
import sys

import pytest

from themeflow.errors import ThemeflowError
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
        file.write_bytes(damaged[fault])
    assert builds(tmp_path) == {}
    build(tmp_path)
    assert builds(tmp_path) == BUILT
    assert caplog.text.count("will be rebuilt") == 1


def test_a_graph_in_use_is_kept_and_so_is_a_killed_writers(tmp_path):
    build(tmp_path)
    script = (
        "import sys, pathlib; from themeflow.graph.engines import open_graph\n"
        "graph = open_graph('embedded', pathlib.Path(sys.argv[1]), 'w', write=True)\n"
        "graph.query('CREATE (:Entity {key: \"k\"})', write=True); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        with pytest.raises(ThemeflowError, match="lock"):
            open_graph("embedded", tmp_path, "w", write=True)
        writer.kill()
    assert builds(tmp_path) == BUILT
