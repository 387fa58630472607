"""A user's note on an article, through upgrades, kills and moves between engines. The articles are invented."""

import dataclasses
import signal
import subprocess
import sys

import pytest

from tests.graph.test_own_data import change_declaration
from tests.stories import ORCHARD, write_story
from tests.workspace.test_released_formats import assert_whole, released  # noqa: F401
from themeflow import Workspace
from themeflow.graph import schema
from themeflow.graph.engines import Graph
from themeflow.workspace.stages import STAGES, recipe

NOTED = "MATCH (n:Note)-[:ABOUT]->(d:Document {workspace: $workspace}) RETURN n.name, d.date"
KILLED_LOAD = """
import os, signal, sys
from themeflow import Workspace
from themeflow.graph.engines import Graph
Graph._put_nodes = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
Workspace(*sys.argv[1:]).ingest(jobs=1)
"""


@pytest.fixture(params=["embedded", "neo4j"])
def engine(request):
    return "embedded" if request.param == "embedded" else request.getfixturevalue("neo4j_address")


@pytest.fixture
def noted(small, engine):
    workspace = Workspace(small.folder, engine)
    workspace.ingest(jobs=1)
    if engine == "embedded":
        workspace.cypher("CREATE NODE TABLE Note (name STRING PRIMARY KEY)", write=True)
        workspace.cypher("CREATE REL TABLE ABOUT (FROM Note TO Document)", write=True)
    note = "MATCH (d:Document {workspace: $workspace}) WHERE d.date = date('2031-03-04') "
    note += "CREATE (:Note {name: 'tip'})-[:ABOUT]->(d)"
    workspace.cypher(note, write=True, whole_server=True)
    return workspace


def assert_noted(workspace):
    assert workspace.cypher(NOTED).rows() == [("tip", "2031-03-04")]


@pytest.fixture(autouse=True)
def forget_recipes():
    yield
    recipe.cache_clear()


def upgrade(monkeypatch):
    """A later version: another declaration, and a stage of another version that fills the new property."""
    change_declaration(monkeypatch)
    stage = STAGES["sentence_nodes"]
    monkeypatch.setitem(STAGES, "sentence_nodes", dataclasses.replace(stage, version=stage.version + 1))
    recipe.cache_clear()
    stack = Graph._stack

    def with_desks(graph, name, builds, only=None):
        if name == "Document":
            filled = [schema.graph_frame(name, build.frames[name].to_dicts()) for build in builds]
            builds = [dataclasses.replace(b, frames={name: frame}) for b, frame in zip(builds, filled, strict=True)]
        return stack(graph, name, builds, only)

    monkeypatch.setattr(Graph, "_stack", with_desks)


def test_a_released_workspace_is_whole_after_an_upgrade(released, monkeypatch, caplog):  # noqa: F811
    upgrade(monkeypatch)
    assert_whole(released)
    released.ingest(jobs=1)
    assert_whole(released)
    assert caplog.text.count("will be rebuilt") == 1


def test_it_outlives_a_new_article_a_removal_and_an_upgrade(noted, tmp_path, monkeypatch):
    more = write_story(tmp_path / "orchard", ORCHARD)
    noted.ingest(more, "bridge", jobs=1)
    assert_noted(noted)
    noted.remove(str(more))
    assert_noted(noted)
    upgrade(monkeypatch)
    assert_noted(noted)


def test_it_outlives_a_kill_between_the_clearing_and_the_loading(noted, engine):
    noted.cypher("MATCH (b:Build {workspace: $workspace}) DELETE b", write=True, whole_server=True)
    assert subprocess.run([sys.executable, "-c", KILLED_LOAD, noted.folder, engine]).returncode == -signal.SIGKILL
    assert_noted(noted)


def test_it_waits_in_the_engine_that_is_left(noted, engine, neo4j_address, caplog):
    Workspace(noted.folder, neo4j_address if engine == "embedded" else "embedded").ingest(jobs=1)
    assert "Your own graph data stays in" in caplog.text
    if engine == "embedded":
        assert b"cracks" not in (noted.folder / "themeflow.lbug").read_bytes()
    Workspace(noted.folder, engine).ingest(jobs=1)
    assert_noted(noted)
