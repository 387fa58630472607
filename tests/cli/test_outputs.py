"""A result never takes the place of an input, and is never read as one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import Workspace
from themeflow.etl.readers import find_files
from themeflow.leftovers import in_use

STORED = [
    ("summarize",),
    ("themes",),
    ("sql", "SELECT 1"),
    ("cypher", "RETURN 1"),
    ("analyze", "timeline"),
    ("export",),
]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    write_story(folder / "news", {**BRIDGE, "empty.txt": "", os.fsdecode(b"caf\xe9.txt"): ORCHARD["frost.txt"]})
    Workspace(folder / "w").ingest(folder / "news")
    return folder


@pytest.fixture
def corpus(tmp_path):
    write_story(tmp_path / "corpus" / "docs" / "lead", {"lead.txt": BRIDGE["closure.txt"]})
    write_story(tmp_path / "corpus" / "models", {"lead.txt": "The bridge was closed."})
    for system in "ab":
        write_story(tmp_path / system, {"lead.txt": f"Bridge {system} was closed."})
    return tmp_path / "corpus"


def spellings(file, folder, monkeypatch):
    (folder / "soft.txt").symlink_to(file)
    (folder / "hard.txt").hardlink_to(file)
    (folder / "way").symlink_to(file.parent)
    monkeypatch.chdir(folder)
    return [file, "soft.txt", "hard.txt", f"way/{file.name}", os.path.relpath(file)]


@pytest.mark.parametrize("command", ["summarize", "themes"])
def test_a_file_that_is_given_is_refused_before_the_work(cli, bridge, tmp_path, monkeypatch, command):
    before = snapshot(bridge)
    monkeypatch.setattr("themeflow.workspace.temporary.temporary_workspace", None)
    for target in spellings(bridge / "closure.txt", tmp_path, monkeypatch):
        for given in (bridge, bridge / "closure.txt", "way"):
            done = cli(command, given, "-o", target)
            assert (done.code, "is an input" in done.err) == (2, True)
    assert snapshot(bridge) == before


@pytest.mark.parametrize("command", STORED)
def test_a_source_of_the_workspace_is_refused(cli, desk, tmp_path, monkeypatch, command):
    before = snapshot(desk / "news")
    for target in [*before, *spellings(desk / "news" / "closure.txt", tmp_path, monkeypatch)]:
        done = cli(*command, "-w", desk / "w", "-o", target)
        assert (done.code, "is a source" in done.err) == (2, True)
    assert snapshot(desk / "news") == before


def test_a_file_on_standard_input_is_refused(bridge):
    file = bridge / "closure.txt"
    with file.open() as stream:
        done = subprocess.run([sys.executable, "-m", "themeflow", "summarize", "-", "-o", file], stdin=stream)
    assert (done.returncode, file.read_text()) == (2, BRIDGE["closure.txt"])


def test_a_corpus_and_its_systems_are_refused(cli, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path)
    sheet = ("pairwise", "sheet", corpus, "a", "b")
    for target in ("corpus/docs/lead/lead.txt", "corpus/models/lead.txt", "corpus/models/new.txt"):
        for command in (("eval", corpus), ("score", corpus, "a"), (*sheet, "--key", "key")):
            assert cli(*command, "-o", target).code == 2
    for target in ("a/lead.txt", "a/new.txt"):
        assert cli("score", corpus, "a", "-o", target).code == 2
        assert cli(*sheet, "-o", "sheet.csv", "--key", target).code == 2
    assert cli("eval", corpus, "--method", "lead", "--out-dir", corpus / "docs").code == 2
    assert snapshot(tmp_path) == before
    for target in ["corpus/scores.csv", "a/scores.csv"] * 2:
        assert cli("score", corpus, "a", "-o", target).code == 0


def test_a_brief_among_its_articles_is_not_one_of_them_until_it_is_edited(cli, bridge):
    articles, brief = find_files(bridge), bridge / "brief.txt"
    for _ in range(2):
        assert cli("summarize", bridge, "-o", brief).code == 0
        assert find_files(bridge) == articles
    brief.write_text(ORCHARD["frost.txt"])
    assert brief in find_files(bridge)
    assert cli("summarize", bridge, "-o", brief).code == 2


@pytest.mark.parametrize("command", ["summarize", "themes"])
def test_a_brief_among_a_workspaces_sources_is_not_read(cli, desk, tmp_path, command):
    articles = find_files(desk / "news")
    assert cli(command, "-w", desk / "w", "-o", desk / "news" / ".." / "news" / "brief.txt").code == 0
    assert find_files(desk / "news") == articles
    (desk / "news" / "brief.txt").unlink()
    assert cli(command, "-w", desk / "w", "-o", tmp_path / "brief.txt").code == 0
    assert [file.name for file in tmp_path.iterdir()] == ["brief.txt"]


def test_no_page_for_people_shows_a_path(cli, desk):
    for command in (("themes",), *(("summarize", "--format", format) for format in ("text", "markdown", "html"))):
        shown = cli(*command, "-w", desk / "w").out.replace("\\", "")
        assert "Orlen" in shown and desk.name not in shown


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "link"])
def test_a_stream_is_added_to(desk, tmp_path, name):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    command = [sys.executable, "-m", "themeflow", "sql", "SELECT 'é' AS n", "--format", "csv", "-w", desk / "w"]
    with log.open("a") as stream:
        subprocess.run([*command, "-o", name], stdout=stream, stderr=stream, cwd=tmp_path, check=True)
    assert log.read_text() == "earlier\nn\né\n"


@pytest.mark.parametrize("folder", [name for name in ("/dev/fd", "/proc/self/fd") if Path(name).is_dir()])
def test_a_descriptor_keeps_its_place_and_must_be_open_for_writing(cli, desk, corpus, tmp_path, folder):
    log, query = tmp_path / "log", ("sql", "SELECT 1 AS n", "--format", "csv", "-w", desk / "w")
    with log.open("wb", buffering=0) as stream:
        stream.write(b"before\n")
        name = f"{folder}/{stream.fileno()}"
        assert cli(*query, "-o", name).code == 0
        stream.write(b"after\n")
        sheet = ("pairwise", "sheet", corpus, tmp_path / "a", tmp_path / "b", "--key", tmp_path / "key")
        assert cli(*sheet, "-o", name).code == 0
    written = log.read_text()
    assert written.startswith("before\nn\n1\nafter\n") and "Bridge a" in written
    with log.open() as stream:
        assert cli(*query, "-o", f"{folder}/{stream.fileno()}").code == 1
    assert log.read_text() == written


def test_only_abandoned_drafts_are_cleared(cli, desk, tmp_path):
    write_story(tmp_path, {".themeflow-0123456789ab": "half", ".themeflow-notes": "mine"})
    with in_use(tmp_path / ".themeflow-ba9876543210"):
        assert cli("sql", "SELECT 1", "-w", desk / "w", "-o", tmp_path / "n.csv").code == 0
    assert {file.name for file in tmp_path.iterdir()} == {".themeflow-ba9876543210", ".themeflow-notes", "n.csv"}
