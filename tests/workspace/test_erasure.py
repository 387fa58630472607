"""After `remove`, no file of the workspace holds the article, and all else is as it was."""

import dataclasses
import json
import shutil
import signal
import stat
import subprocess
import sys

import duckdb
import platformdirs
import pytest

from tests.stories import BRIDGE, ROOT, write_story
from themeflow import ThemeflowError, Workspace
from themeflow.workspace import stages

# Our own article, about an invented event.
SECRET = {
    "title": "Quibbleworth accused over the Orlen Bridge",
    "url": "https://example.org/xylophage",
    "date": "2031-03-05",
    "text": "Zebulon Quibbleworth forged the inspection of the Orlen Bridge, a vexillologist said on Wednesday. "
    "Quibbleworth hid the cracks in the piers from the roads ministry.",
}
TRACES = (b"quibbleworth", b"zebulon", b"xylophage", b"vexillologist", b"hid the cracks")
OWN = """
CREATE SCHEMA "my ""desk";
CREATE TYPE mood AS ENUM ('calm', 'urgent');
CREATE SEQUENCE ticket START 5;
CREATE MACRO twice(x) AS x * 2;
CREATE MACRO "my ""desk".one() AS TABLE SELECT 1;
CREATE TABLE tips (
    id INTEGER PRIMARY KEY DEFAULT nextval('ticket'), doubled INTEGER GENERATED ALWAYS AS (id * 2),
    mood mood NOT NULL, who VARCHAR COLLATE NOCASE UNIQUE CHECK (who <> '')
);
INSERT INTO tips (mood, who) VALUES ('urgent', 'diver'), ('calm', 'clerk');
CREATE TABLE calls (tip INTEGER REFERENCES tips (id));
INSERT INTO calls VALUES (6), (5);
CREATE INDEX by_tip ON calls (tip);
CREATE TABLE threads (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES threads (id));
INSERT INTO threads VALUES (2, NULL);
INSERT INTO threads VALUES (1, 2);
CREATE TABLE "my ""desk"."{many}" AS SELECT hash(range) AS "a {b}" FROM range(300000);
CREATE VIEW "my ""desk".urgent AS SELECT twice(id) FROM main.tips WHERE mood = 'urgent';
CREATE TABLE gone (a INTEGER);
CREATE VIEW broken AS FROM gone;
DROP TABLE gone;
COMMENT ON TABLE tips IS 'What readers told us';
COMMENT ON COLUMN tips.who IS 'Never print this';
COMMENT ON VIEW "my ""desk".urgent IS 'For today'
"""
KILLED = """
import os, signal, sys
from pathlib import Path
from themeflow import Workspace
from themeflow.workspace.building import runner

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

def replace(draft, target, replace=Path.replace):
    if Path(target).suffix == ".duckdb" and sys.argv[2] == "before the rename":
        die()
    replace(draft, target)
    if Path(target).suffix == ".duckdb":
        die()

Path.replace = replace
if sys.argv[2] == "before the rebuild":
    runner.run_plan = die
Workspace(sys.argv[1]).remove(sys.argv[3])
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("erasure")
    news = write_story(folder / "news", {**BRIDGE, "tip.jsonl": json.dumps(SECRET)})
    workspace = Workspace(folder / "w")
    workspace.ingest(news, "bridge", for_methods="all", jobs=1)
    workspace.sql("INSERT INTO run_summaries VALUES (1, 'lead', 'bridge', $text)", SECRET, write=True)
    return workspace, news / "tip.jsonl"


@pytest.fixture
def workspace(built, tmp_path):
    return Workspace(shutil.copytree(built[0].folder, tmp_path / "it's a {copy}"))


@pytest.fixture
def secret(built):
    return built[1]


@pytest.fixture(params=["embedded", "server"])
def on_each_engine(request, workspace):
    if request.param == "server":
        Workspace(workspace.folder, request.getfixturevalue("neo4j_address")).ingest(jobs=1)
    return workspace


def traces(workspace):
    files = {path.name: path.read_bytes().lower() for path in workspace.folder.rglob("*") if path.is_file()}
    return {(name, trace) for name, data in files.items() for trace in TRACES if trace in data}


def in_graph(workspace):
    query = "MATCH (s:Sentence {workspace: $workspace}) WHERE s.text CONTAINS 'Quibbleworth' RETURN count(s)"
    return workspace.cypher(query).item()


def owner(workspace):
    return workspace.cypher("RETURN $workspace AS id").item()


def own_things(workspace):
    columns = "COLUMNS(lambda name: name NOT LIKE '%oid' AND name <> 'estimated_size')"
    kinds = ("databases", "schemas", "types", "sequences", "functions", "tables", "columns", "views", "indexes")
    with duckdb.connect(workspace.folder / "themeflow.duckdb", read_only=True) as client:
        query = f"SELECT {columns} FROM duckdb_{{}}() WHERE database_name = 'themeflow'"
        catalog = {kind: sorted(map(str, client.sql(query.format(kind)).fetchall())) for kind in kinds}
        tables = ("tips", "calls", "threads", '"my ""desk"."{many}"', '"my ""desk".urgent')
        return catalog, [client.sql(f"FROM {table}").fetchall() for table in tables]


def test_no_file_holds_a_removed_article(on_each_engine, secret):
    workspace, before = on_each_engine, owner(on_each_engine)
    assert traces(workspace)
    assert in_graph(workspace) == 2
    assert workspace.remove(secret).articles == 1
    assert traces(workspace) == set()
    assert (in_graph(workspace), owner(workspace)) == (0, before)
    assert not any(workspace.status().collections["stale"].to_list())
    assert "Orlen Bridge" in workspace.summarize().text


def test_all_that_is_the_users_own_is_kept(workspace, secret):
    file = workspace.folder / "themeflow.duckdb"
    with duckdb.connect(file) as client:
        client.execute(OWN)
    file.chmod(0o640)
    before = own_things(workspace)
    workspace.remove(secret)
    assert traces(workspace) == set()
    assert own_things(workspace) == before
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    assert workspace.sql("SELECT nextval('ticket')", write=True).item() == 7
    with pytest.raises(ThemeflowError, match="foreign key"):
        workspace.sql("INSERT INTO calls VALUES (99)", write=True)


def test_a_users_edges_keep_no_removed_text_in_the_graph(workspace, secret):
    labels = ("Document", "Sentence", "Entity")
    ends = ", ".join(f"FROM Note TO {label}" for label in labels)
    workspace.cypher("CREATE NODE TABLE Note (name STRING PRIMARY KEY)", write=True)
    workspace.cypher(f"CREATE REL TABLE ABOUT ({ends})", write=True)
    workspace.cypher("CREATE (:Note {name: 'tip'})", write=True)
    for label in labels:
        workspace.cypher(f"MATCH (n:Note), (other:{label}) CREATE (n)-[:ABOUT]->(other)", write=True)
    workspace.remove(secret)
    assert traces(workspace) == set()
    for label in labels:
        assert workspace.cypher(f"MATCH (n:Note)-[:ABOUT]->(:{label}) RETURN DISTINCT n.name").item() == "tip"


def test_with_nothing_removed_the_file_is_not_rewritten(workspace, secret):
    workspace.remove(secret)
    with (workspace.folder / "themeflow.duckdb").open("rb") as held:  # so that its inode cannot be used again
        workspace.ingest(jobs=1)
        assert (workspace.folder / "themeflow.duckdb").samefile(f"/dev/fd/{held.fileno()}")


def test_the_text_goes_even_if_the_rebuild_fails(on_each_engine, secret, monkeypatch):
    workspace = on_each_engine
    with monkeypatch.context() as patch:
        faulty = dataclasses.replace(stages.STAGES["signatures"], function="builtins:int")
        patch.setitem(stages.STAGES, "signatures", faulty)
        with pytest.raises(ThemeflowError, match="could not be built"):
            workspace.remove(secret, jobs=1)
    assert traces(workspace) == set()
    workspace.ingest(secret, "bridge", jobs=1)  # with the same articles as before, nothing may pass for built
    assert in_graph(workspace) == 2
    assert workspace.sql("SELECT count(*) FROM signatures").item() > 0


@pytest.mark.parametrize("moment", ["before the rebuild", "before the rename", "after the rename"])
def test_the_run_after_a_kill_finishes_the_erasure(on_each_engine, secret, moment):
    workspace, before = on_each_engine, owner(on_each_engine)
    workspace.sql("CREATE TABLE notes AS SELECT 'Call the ministry' AS note", write=True)
    record = "import platformdirs, pathlib; platformdirs.user_state_path = lambda _: pathlib.Path({!r})\n"
    script = record.format(str(platformdirs.user_state_path("themeflow"))) + KILLED
    killed = subprocess.run([sys.executable, "-c", script, workspace.folder, moment, secret], cwd=ROOT, check=False)
    assert killed.returncode == -signal.SIGKILL
    assert workspace.sql("SELECT count(*) FROM documents").item() == len(BRIDGE)
    workspace.ingest(jobs=1)
    assert traces(workspace) == set()
    assert (in_graph(workspace), owner(workspace)) == (0, before)
    assert workspace.sql("FROM notes").item() == "Call the ministry"
    assert [path.name for path in workspace.folder.glob("*.duckdb*")] == ["themeflow.duckdb"]
