"""`summarize --out-dir`, night after night."""

import json
import shutil

import pytest

from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import Workspace
from themeflow.etl.readers import find_files
from themeflow.written import RECORD


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nights")
    write_story(folder / "news" / "bridge", BRIDGE)
    write_story(folder / "news" / "frost", ORCHARD)
    Workspace(folder / "w").ingest(folder / "news", each=True)
    Workspace(folder / "w").summarize_all(report=True)
    return folder


@pytest.fixture
def stored(built, tmp_path):
    return Workspace(shutil.copytree(built / "w", tmp_path / "w"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def night(cli, stored, out):
    def run(*options, workspace=stored.folder, folder=out, code=0):
        done = cli("summarize", "-w", workspace, "--out-dir", folder, *([] if "-c" in options else ["--all"]), *options)
        assert done.code == code, done.err
        return {file.name for file in folder.iterdir()} - {RECORD}

    return run


def test_an_article_is_not_overwritten(cli, night, built):
    assert cli("summarize", "-w", built / "w", "--all", "--out-dir", built / "news/frost/frost.txt").code == 2
    assert night(folder=built / "news" / "frost", code=2) == {"frost.txt"}
    assert (built / "news" / "frost" / "frost.txt").read_text() == ORCHARD["frost.txt"]


def test_an_index_of_someone_else_is_refused_and_one_without_a_record_is_not(night, out):
    write_story(out, {"index.html": "<title>Summaries</title>"})
    assert night("--format", "html", code=2) == {"index.html"}
    (out / "index.html").unlink()
    files = night("--format", "html")
    (out / RECORD).unlink()
    (out / "frost.html").write_text("yesterday's")
    assert night("--format", "html") == files
    assert "cherry" in (out / "frost.html").read_text()


def test_briefs_among_the_articles_are_not_read(night, tmp_path):
    articles = find_files(write_story(tmp_path / "news", BRIDGE))
    night(folder=tmp_path / "news" / "briefs")
    assert find_files(tmp_path / "news") == articles
    assert len(find_files(tmp_path / "news" / "briefs")) == 2


def test_briefs_with_no_record_are_rewritten_though_an_ingest_came_upon_them(night, stored, out):
    files = night()
    (out / RECORD).unlink()
    assert len(stored.ingest(out, "bridge").skips) == 2
    assert night() == files


def test_a_removed_collection_goes_in_every_format_unless_it_was_changed(night, stored, out):
    for format in ("text", "json", "markdown", "html"):
        night("--format", format)
    write_story(out, {"frost.md": "my own notes", "other.txt": "mine", ".themeflow-0123456789ab": "half"})
    stored.remove(collection="frost")
    assert night() == {"bridge.txt", "bridge.json", "bridge.md", "bridge.html", "frost.md", "other.txt"}
    assert "frost" not in (out / RECORD).read_text()
    stored.remove(collection="bridge")
    assert night(code=1) == {"frost.md", "other.txt"}


def test_a_brief_that_became_an_article_is_not_deleted(night, stored, out):
    night("--format", "plain")
    stored.ingest(out / "frost.txt", "bridge")
    stored.remove(collection="frost")
    assert "frost.txt" in night()


@pytest.mark.parametrize("options", [(), ("-c", "frost")])
def test_a_collection_that_fails_loses_its_stale_briefs(night, stored, options):
    night()
    night("--format", "json")
    files = night(*options, "--words", 1, code=1)
    assert "frost.txt" not in files and "frost.json" in files
    stored.remove(collection="frost")
    stored.ingest("Cherries 4 Plums 7\nPears 9", "frost")
    assert "frost.json" not in night(*options, code=1)


def test_a_workspace_clears_only_its_own_briefs_even_after_a_move(night, stored, tmp_path):
    other = Workspace(shutil.copytree(stored.folder, tmp_path / "other"))
    night()
    other.remove(collection="frost")
    assert night("--format", "json", workspace=other.folder) == {"bridge.txt", "frost.txt", "bridge.json"}
    stored.remove(collection="frost")
    assert night(workspace=stored.folder.rename(tmp_path / "moved")) == {"bridge.txt", "bridge.json"}


def test_a_damaged_record_stops_nothing_and_reaches_no_other_folder(night, out, tmp_path):
    files = night()
    entry = json.loads((out / RECORD).read_text())["frost.txt"] | {"collections": {"gone": ""}}
    shutil.copy(out / "frost.txt", tmp_path / "kept.txt")
    for record in ("{", "[]", '{"a": 1}', json.dumps({"../kept.txt": entry})):
        (out / RECORD).write_text(record)
        assert night() == files
    assert (tmp_path / "kept.txt").exists()


def test_long_names_are_shortened_and_one_failure_stops_no_other_file(night, stored, built, out):
    for name in ("a" * 300, "a" * 301, "洪" * 90):
        stored.ingest(built / "news" / "frost", name)
    (out / "bridge.html").mkdir(parents=True)
    files = night("--format", "html", code=1)
    assert len(files) == 6 and {"frost.html", "index.html"} < files
    index = (out / "index.html").read_text()
    assert "<li>bridge</li>" in index and index.count("<h2><a") == 4 and str(out) not in index
