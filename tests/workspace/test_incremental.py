"""Adding, editing and removing. The articles are our own, about invented events."""

import dataclasses
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import ThemeflowError, UsageError, Workspace
from themeflow.sql import table_schemas
from themeflow.workspace import api, stages
from themeflow.workspace.articles import file_versions
from themeflow.workspace.articles.entries import find_entries
from themeflow.workspace.building import plan

FROST = ORCHARD["frost.txt"]


@pytest.fixture
def parse_only(monkeypatch):
    """The later stages are slow, and not the point."""
    method = dataclasses.replace(api.find_method(None), needs=("parse",))
    monkeypatch.setattr(api, "find_method", lambda name: method)
    monkeypatch.setattr(api, "INGEST_STAGES", method.needs)


@pytest.fixture
def news(tmp_path):
    write_story(tmp_path / "news" / "b", BRIDGE)
    write_story(tmp_path / "news" / "bc", ORCHARD)
    return tmp_path / "news"


@pytest.fixture
def workspace(tmp_path, news, parse_only):
    workspace = Workspace(tmp_path / "w")
    workspace.ingest(news, each=True)
    return workspace


def held(workspace, table="documents"):
    rows = workspace.sql(f"SELECT collection, source FROM {table}").iter_rows()
    return sorted(f"{collection}:{Path(source).name}" for collection, source in rows)


def ledger(workspace):
    return set(workspace.sql("FROM ledger").iter_rows())


def test_only_files_whose_bytes_or_readers_changed_are_read(workspace, news, monkeypatch):
    def read_again(reading):
        read = []
        entries = [
            dataclasses.replace(entry, read=lambda entry=entry: read.append(Path(entry.source).name) or entry.read())
            for entry in find_entries(news, each=True)
        ]
        report = workspace.ingest_entries(entries, (), reading=reading)
        assert (report.articles, sorted(report.collections)) == (3, ["b", "bc"])
        return read

    assert len(read_again("other options")) == 3
    assert read_again("other options") == []
    file = news / "b" / "repairs.txt"
    before = file.stat()
    file.write_text(file.read_text().replace("$9", "$8"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read_again("other options") == ["repairs.txt"]
    monkeypatch.setattr(file_versions, "_readers_version", lambda: "mended")
    assert len(read_again("other options")) == 3


def test_a_moved_file_costs_no_parse(workspace, news):
    before = ledger(workspace)
    (news / "b" / "repairs.txt").rename(news / "b" / "renamed.txt")
    assert workspace.ingest(news, each=True, prune=True).removed == 0
    assert held(workspace) == ["b:closure.txt", "b:renamed.txt", "bc:frost.txt"]
    assert ledger(workspace) == before


def test_the_rows_of_an_edited_table_are_replaced_wherever_they_were(tmp_path, parse_only):
    table, workspace = tmp_path / "drop" / "export.jsonl", Workspace(tmp_path / "w")

    def export(**texts):
        rows = (json.dumps({"collection": name, "text": text}) + "\n" for name, text in texts.items())
        write_story(table.parent, {table.name: "".join(rows)})
        workspace.ingest(table.parent, prune=True)

    export(a=FROST, b=BRIDGE["closure.txt"])
    export(b=BRIDGE["repairs.txt"], c=FROST)
    assert held(workspace) == ["b:export.jsonl", "c:export.jsonl"]
    workspace.remove(collection="c")
    workspace.ingest(table.parent)
    assert workspace.collections() == ["b", "c"]
    table.rename(table.with_name("moved.jsonl"))
    workspace.ingest(table.parent, prune=True)
    assert held(workspace) == held(workspace, "files") == ["b:moved.jsonl", "c:moved.jsonl"]


def test_remove_takes_what_is_named_and_no_more(workspace, news, monkeypatch):
    workspace.ingest(news / "b", "copy")
    for names, collection in [([news / "bc", news / "no"], None), ([news / "bc"], "b"), ([], "no"), (["%"], None)]:
        with pytest.raises(ThemeflowError, match="Nothing was removed"):
            workspace.remove(names, collection)
    for names in ([], ""):
        with pytest.raises(UsageError):
            workspace.remove(names)
    shutil.rmtree(news / "b")
    monkeypatch.chdir(news)
    assert workspace.remove("b/", "b").articles == 2
    assert held(workspace) == ["bc:frost.txt", "copy:closure.txt", "copy:repairs.txt"]
    workspace.remove(workspace.sql("SELECT document_id FROM documents WHERE source LIKE '%closure.txt'").item())
    workspace.remove(news / "b")
    assert held(workspace) == ["bc:frost.txt"]


def test_removing_everything_leaves_no_row_or_node(example_copy, tmp_path):
    example_copy.ingest(write_story(tmp_path / "junk", {"empty.txt": ""}))
    assert example_copy.remove(collection="default").skips == 1
    tables = set(table_schemas()) - {"settings", "recipes"}
    assert example_copy.sql(" UNION ALL ".join(f"SELECT '{table}' FROM {table}" for table in tables)).is_empty()
    assert example_copy.cypher("MATCH (n) RETURN count(n)").item() == 0
    assert example_copy.status().collections.is_empty()


def test_prune_keeps_to_its_roots_and_collections(workspace, news):
    write_story(news / "b", {"empty.txt": ""})
    workspace.ingest(news, "all")
    for gone in ("b/repairs.txt", "b/empty.txt", "bc/frost.txt"):
        (news / gone).unlink()
    (news / "bc").rmdir()
    workspace.ingest(news / "b", "all", prune=True)
    assert held(workspace) == ["all:closure.txt", "all:frost.txt", "b:closure.txt", "b:repairs.txt", "bc:frost.txt"]
    assert held(workspace, "skips") == []
    workspace.ingest(news, each=True, prune=True)
    assert held(workspace) == ["all:closure.txt", "all:frost.txt", "b:closure.txt"]


def test_prune_refuses_a_missing_or_empty_root(workspace, news, cli):
    before = held(workspace)
    shutil.rmtree(news / "b")
    for files in (None, {}, {"lock": ""}):
        if files is not None:
            write_story(news / "b", files)
        assert cli("ingest", news / "b", "-c", "b", "-w", workspace.folder, "--prune").code == 1
    assert cli("ingest", "-w", workspace.folder, "--prune").code == 2
    assert held(workspace) == before


def test_what_has_become_unreadable_keeps_its_stored_version(workspace, news, tmp_path):
    before = held(workspace)
    (news / "b" / "repairs.txt").write_bytes(bytes(range(256)))
    shutil.rmtree(news / "bc")
    (news / "bc").symlink_to(tmp_path / "unmounted")
    workspace.ingest(news, each=True, prune=True)
    assert held(workspace) == before
    assert workspace.status().skips.filter("kept")["source"].to_list() == [str(news / "b" / "repairs.txt")]
    write_story(news / "b", BRIDGE)
    workspace.ingest(news / "b", "b", strict=True)
    assert "b:repairs.txt" not in held(workspace, "skips")


def test_a_closed_subfolder_is_a_skip_until_it_opens(workspace, news, monkeypatch):
    before, scandir = held(workspace), os.scandir

    def refusing(path):
        if path == str(news / "bc"):  # modes would not stop the root user, as whom tests may run
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert [skip.source for skip in workspace.ingest(news, each=True, prune=True).skips] == [str(news / "bc")]
    assert (held(workspace), held(workspace, "skips")) == (before, ["bc:bc"])
    workspace.ingest(news, each=True)
    assert held(workspace, "skips") == []


def test_skips_fail_a_run_only_when_strict(workspace, news, tmp_path, cli):
    drop = write_story(tmp_path / "drop", {"empty.txt": ""})
    assert cli("ingest", drop, "-w", workspace.folder).code == 0
    assert "empty.txt" in cli("status", "-w", workspace.folder).out
    write_story(drop, ORCHARD)
    for command in (("ingest", drop, "-w", workspace.folder), ("summarize", drop)):
        failed = cli(*command, "--strict")
        assert (failed.code, failed.out) == (1, "")
        assert "empty.txt" in failed.err
    assert "default:frost.txt" in held(workspace)


def test_only_affected_collections_are_rebuilt_and_with_all_that_they_had(workspace, news):
    workspace.ingest_entries([], ["signatures", "assertions"])
    before = ledger(workspace)
    write_story(news / "b", {"more.txt": FROST.replace("cherry", "plum")})
    workspace.ingest(news, each=True)
    built = sorted((stage, scope == "document" or key) for stage, scope, key, *_ in ledger(workspace) - before)
    assert built == [("assertions", True), ("parse", True), ("signatures", "b")]


def test_status_says_why(example_copy, monkeypatch):
    def why():
        return example_copy.status().collections["why"][0].to_list()

    assert why() == []
    with monkeypatch.context() as patch:
        patch.setattr(plan, "model_version", lambda model: "en_other-1.0")
        assert why() == ["built with another model (en_core_web_sm-3.8.0)"]
    for name in ("times", "signatures"):
        with monkeypatch.context() as patch:
            patch.setitem(stages.STAGES, name, dataclasses.replace(stages.STAGES[name], version=999))
            patch.setattr(stages, "recipe", stages.cache(stages.recipe.__wrapped__))
            patch.setattr(plan, "recipe", stages.recipe)
            assert why() == [f"the stage {name} has a new version"]
    (example_copy.folder / "themeflow.lbug").unlink()
    assert why() == ["the graph is missing or incomplete"]
    example_copy.sql("DELETE FROM documents WHERE source = (SELECT min(source) FROM documents)", write=True)
    assert why() == ["articles were added, edited or removed"]


def test_status_works_while_neo4j_is_down(example_copy, cli):
    example_copy.sql("UPDATE settings SET value = 'neo4j' WHERE name = 'graph'", write=True)
    shown = json.loads(cli("status", "-w", example_copy.folder, "--format", "json").out)
    assert "not running" in shown["graph_unchecked"]
    assert [(row["articles"], row["stale"]) for row in shown["collections"]] == [(8, [])]
