import gc
import logging
import os
import shutil
from dataclasses import dataclass

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many child processes compiles the package again
os.environ.pop("COLUMNS", None)  # a parallel run sets it, and tables would wrap

import pytest
from hypothesis import settings

from tests.browser_fixture import browser, open_page  # noqa: F401
from tests.neo4j_fixture import neo4j_server, server_folder  # noqa: F401
from tests.stories import BRIDGE, EXAMPLE, build_bridge, write_story
from themeflow import Workspace
from themeflow.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # as the command line does: a sweep of all that the tests have loaded is slow


@pytest.fixture(autouse=True)
def own_state(tmp_path_factory, monkeypatch):
    """Keep the addresses that tests name out of the user's own record."""
    state = tmp_path_factory.mktemp("state")
    monkeypatch.setattr("platformdirs.user_state_path", lambda name: state)
    monkeypatch.delenv("NEO4J_URI", raising=False)
    monkeypatch.delenv("NEO4J_DATABASE", raising=False)


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The example story, built for every method. Tests only read it."""
    workspace = Workspace(tmp_path_factory.mktemp("example"))
    workspace.ingest(EXAMPLE, for_methods="all")
    return workspace


@pytest.fixture
def example_copy(example, tmp_path):
    return Workspace(shutil.copytree(example.folder, tmp_path / "copy"))


@pytest.fixture
def bridge(tmp_path):
    return write_story(tmp_path / "bridge", BRIDGE)


@pytest.fixture(scope="session")
def built_bridge(tmp_path_factory):
    """The collection "bridge", built from the folder of that name beside the workspace. Tests only read it."""
    return build_bridge(tmp_path_factory.mktemp("built"))


@pytest.fixture
def small(built_bridge, tmp_path):
    return Workspace(shutil.copytree(built_bridge.folder, tmp_path / "small"))


@pytest.fixture
def small_on(small, request):
    """`small`, with its graph on the engine "embedded" or "server"."""

    def move(engine):
        if engine == "server":
            Workspace(small.folder, request.getfixturevalue("neo4j_address")).ingest(jobs=1)
        return small

    return move


@pytest.fixture
def stores_only(monkeypatch):
    """Workspaces store articles, and leave their analysis for later."""
    monkeypatch.setattr("themeflow.workspace.building.runner.run_plan", lambda *arguments: None)


@pytest.fixture
def neo4j_address(neo4j_server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("NEO4J_USERNAME", neo4j_server.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    return neo4j_server.address


@dataclass
class Outcome:
    code: int
    out: str
    err: str
    notices: list


@pytest.fixture
def cli(capsys, caplog):
    """Run a command line in this process."""

    def call(*arguments):
        caplog.clear()
        with caplog.at_level(logging.WARNING, "themeflow"):
            code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr(), list(caplog.messages))

    return call
