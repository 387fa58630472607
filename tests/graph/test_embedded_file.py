import os
import random
import shutil
import subprocess
import sys

import pytest

from tests.graph import test_own_data as own
from themeflow.errors import ThemeflowError
from themeflow.graph import schema
from themeflow.graph.engines import Build, open_graph
from themeflow.graph.engines.embedded_file import GraphFile

BUILT = {("flood", "sentence_nodes"): "one"}


def build(folder):
    with open_graph("embedded", folder, "w", write=True) as graph:
        graph.load("sentence_nodes", [Build("flood", "one", {})])


def builds(folder):
    with open_graph("embedded", folder, "w", write=False) as graph:
        return graph.builds()


def test_a_reader_creates_no_file(tmp_path):
    assert (builds(tmp_path), list(tmp_path.iterdir())) == ({}, [])


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with open_graph("embedded", folder, "w", write=True) as graph:
        own.build(graph)
        own.add_own_data(graph)
    return folder


@pytest.fixture
def file(original, tmp_path):
    return shutil.copytree(original, tmp_path, dirs_exist_ok=True) / "themeflow.lbug"


def client(file, statement, ending):
    """The stock client, in a process of its own."""
    script = "import ladybug, os, sys; d = ladybug.Database(sys.argv[1]); c = ladybug.Connection(d)\n"
    script += f"c.execute(sys.argv[2]); {ending}"
    return [sys.executable, "-c", script, file, statement]


NOTE = "CREATE (:Note {name: 'later'})"
NOTES = "MATCH (n:Note) RETURN count(n)"


@pytest.mark.parametrize("event", ["no stamp", "bad stamp", "opened", "written", "log left"])
def test_an_intact_graph_is_kept(file, tmp_path, caplog, event):
    stamp = tmp_path / "themeflow.lbug.stamp"
    if event == "no stamp":
        stamp.unlink()
    elif event == "bad stamp":
        stamp.write_text("[]")
    else:
        ending = "os._exit(0)" if event == "log left" else "c.close(); d.close()"
        subprocess.run(client(file, "RETURN 1" if event == "opened" else NOTE, ending), check=True)
    before = files(tmp_path)
    assert ("themeflow.lbug.wal" in before) == (event == "log left")
    for write in (False, True, False):
        with open_graph("embedded", tmp_path, "w", write=write) as graph:
            assert len(graph.builds()) == 3
            assert graph.query(NOTES).item() == (2 if event in ("written", "log left") else 1)
            own.assert_own_data(graph)
        if write:
            before = files(tmp_path)
        assert files(tmp_path) == before
    assert (set(before), caplog.text) == ({file.name, stamp.name}, "")


def test_a_log_that_outlives_its_taking_in_is_not_replayed(file, tmp_path):
    subprocess.run(client(file, NOTE, "os._exit(0)"), check=True)
    log = files(tmp_path)["themeflow.lbug.wal"]
    open_graph("embedded", tmp_path, "w", write=True).close()
    (tmp_path / "themeflow.lbug.wal").write_bytes(log)
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        assert graph.query(NOTES).item() == 2


def test_a_client_that_is_still_writing_is_left_alone(file, tmp_path):
    command = client(file, NOTE, "print(flush=True); sys.stdin.read()")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as held:
        held.stdout.readline()
        before = files(tmp_path)
        with pytest.raises(ThemeflowError, match="Another program has"):
            open_graph("embedded", tmp_path, "w", write=True)
        assert files(tmp_path) == before


def damage(file, data):
    before = file.stat()
    file.write_bytes(data)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))  # a failing disk leaves the time alone


@pytest.mark.parametrize(
    "fault", ["declaration", "declaration, no stamp", "workspace", "workspace, no stamp", "table", "column", "letter"]
)
def test_a_graph_that_must_be_rebuilt_keeps_the_users_data(file, tmp_path, monkeypatch, caplog, fault):
    workspace = "other" if "workspace" in fault else "w"
    if "no stamp" in fault:
        (tmp_path / "themeflow.lbug.stamp").unlink()
    if "declaration" in fault:
        monkeypatch.setattr(schema, "schema_digest", lambda: "another")
    elif fault == "letter":
        damage(file, file.read_bytes().replace(b"It was old.", b"It was odd."))
    elif fault in ("table", "column"):
        with open_graph("embedded", tmp_path, "w", write=True) as graph:
            graph.query("DROP TABLE SAME_TUPLE" if fault == "table" else "ALTER TABLE Sentence DROP text", write=True)
    before = files(tmp_path)
    with open_graph("embedded", tmp_path, workspace, write=False) as graph:
        assert graph.builds() == {}
    assert files(tmp_path) == before
    with open_graph("embedded", tmp_path, workspace, write=True) as graph:
        assert graph.builds() == {}
        own.build(graph)
        graph.query("MATCH (n:Note) SET n.workspace = $workspace", write=True)
        own.assert_own_data(graph)
        assert graph.query("MATCH (s:Sentence {id: 's2'}) RETURN s.text").item() == "It was old."
    assert caplog.text.count("will be rebuilt") == 1


def test_what_has_a_name_that_we_need_is_renamed(file, tmp_path, monkeypatch):
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        for text in (
            "CREATE NODE TABLE Cites (n INT64 PRIMARY KEY)",
            "CREATE (:Cites {n: 7})",
            "ALTER TABLE Document ADD desk INT64 DEFAULT 4",
        ):
            graph.query(text, write=True)
    own.change_declaration(monkeypatch)
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        assert graph.query("MATCH (c:Cites_1), (d:Document {id: 'd2'}) RETURN c.n, d.desk_1").rows() == [(7, 4)]


@pytest.mark.parametrize("fault", ["garbage", "truncated", "overwritten", "noise, no stamp"])
def test_an_unreadable_graph_is_set_aside(file, tmp_path, caplog, fault):
    data = file.read_bytes()
    noise = data[:5000] + random.Random(0).randbytes(len(data) - 5000)
    damaged = {"garbage": b"junk", "truncated": data[:5000], "overwritten": data[:5000].ljust(len(data), b"x")}
    damage(file, damaged.get(fault, noise))
    if "no stamp" in fault:
        (tmp_path / "themeflow.lbug.stamp").unlink()
    (tmp_path / "themeflow-set-aside-1.lbug").write_text("an earlier one")
    before = files(tmp_path)
    assert (builds(tmp_path), files(tmp_path)) == ({}, before)
    build(tmp_path)
    assert builds(tmp_path) == BUILT
    assert caplog.text.count("will be rebuilt") == caplog.text.count("set-aside-2.lbug") == 1
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        graph.erase()
        graph.leave()
    assert "set-aside-2.lbug could not be read, so it may still hold removed text" in caplog.text
    assert files(tmp_path) == {
        "themeflow-set-aside-1.lbug": b"an earlier one",
        "themeflow-set-aside-2.lbug": before[file.name],
    }


def test_erasing_leaves_no_deleted_text_and_all_else(file, tmp_path):
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        for text in (
            "CREATE SEQUENCE ticket START 5",
            "CREATE MACRO twice(x) AS x * 2",
            "CREATE NODE TABLE `Odd one` (id SERIAL PRIMARY KEY, ticket INT64 DEFAULT nextval('ticket'), "
            "s STRING DEFAULT '', l STRING[], t TIMESTAMP, z TIMESTAMP_TZ, b BLOB, u UUID, "
            "m MAP(STRING, INT64), r STRUCT(a INT64), f FLOAT[2], "
            "i INTERVAL, d DECIMAL(9, 2), h INT128, j JSON, e UNION(a INT64, b STRING))",
            "UNWIND [1, 2, 3] AS n CREATE (:`Odd one` {l: ['a,b', '', NULL], t: timestamp('2031-03-04 01:02:03.456'), "
            "z: CAST('2031-03-04 01:02:03+02' AS TIMESTAMP_TZ), b: BLOB('\\\\xAA'), u: gen_random_uuid(), "
            "m: map(['a'], [n]), "
            "r: {a: n}, f: [1.5, 2.0], i: interval('1 day'), d: 1.25, h: 170141183460469231731687303715884105727, "
            "j: '{\"a\":1}', e: union_value(b := 'x')})",
            "MATCH (n:`Odd one` {id: 0}) DELETE n",
        ):
            graph.query(text, write=True)
        odd = "MATCH (n:`Odd one`) RETURN n ORDER BY n.id"
        before = graph.query(odd).rows()
    with open_graph("embedded", tmp_path, "w", write=True) as graph:
        own.build(graph, text="The weir held.")
        whole = own.contents(graph)
        assert b"The weir broke." in file.read_bytes()
        graph.erase()
        assert set(files(tmp_path)) == {file.name, "themeflow.lbug.stamp"}
        assert [text in file.read_bytes() for text in (b"The weir broke.", b"The weir held.")] == [False, True]
        assert (own.contents(graph), graph.query(odd).rows()) == (whole, before)
        own.assert_own_data(graph)
        assert graph.query("CREATE (n:`Odd one`) RETURN n.id, n.ticket, twice(2)", write=True).rows() == [(3, 8, 4)]


def test_an_erasure_that_is_cut_short_leaves_the_graph_whole(file, tmp_path, monkeypatch):
    before = files(tmp_path)
    monkeypatch.setattr(GraphFile, "publish_draft", lambda _: sys.exit())
    with pytest.raises(SystemExit), open_graph("embedded", tmp_path, "w", write=True) as graph:
        graph.erase()
    open_graph("embedded", tmp_path, "w", write=True).close()
    assert files(tmp_path) == before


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
        graph.load("sentence_nodes", [Build("flood", "one", {})])
        assert builds(tmp_path) == BUILT
