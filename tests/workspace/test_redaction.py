"""Text that a user changes by SQL. The articles are our own, about invented events."""

import json

import duckdb
import pytest

from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import Workspace

REDACT = "UPDATE documents SET text = replace(text, 'Ilse Karvan', 'Anna Doe')"
# Every sentence has the name, so any brief has it.
MAYOR = {
    "ferry.txt": "Mayor Ilse Karvan ordered a free ferry service across the river in Tessaly on Tuesday.",
    "boats.txt": "Mayor Ilse Karvan hired three boats for the free ferry service in Tessaly on Friday.",
}


@pytest.fixture
def mayor(tmp_path):
    return write_story(tmp_path / "mayor", MAYOR)


def export(folder, name, *texts):
    return write_story(folder, {name: "".join(json.dumps({"text": text}) + "\n" for text in texts)})


@pytest.mark.parametrize("engine", ["embedded", "neo4j_address"])
def test_a_redacted_name_leaves_the_briefs_the_graph_and_the_files(tmp_path, mayor, engine, request):
    workspace = Workspace(tmp_path / "w", engine if engine == "embedded" else request.getfixturevalue(engine))
    workspace.ingest(mayor, jobs=1)
    assert "Karvan" in workspace.summarize().text
    workspace.sql(REDACT, write=True)
    said = "MATCH (s:Sentence {workspace: $workspace}) WHERE s.text CONTAINS $name RETURN count(s)"
    assert [workspace.cypher(said, {"name": name}).item() for name in ("Karvan", "Anna Doe")] == [0, 2]
    assert "Anna Doe" in workspace.summarize().text
    assert [file.name for file in workspace.folder.iterdir() if b"Karvan" in file.read_bytes()] == []
    workspace.remove(collection="default")


def test_a_change_by_another_client_is_used_too(tmp_path, mayor):
    workspace = Workspace(tmp_path / "w")
    workspace.ingest(mayor, jobs=1)
    with duckdb.connect(workspace.folder / "themeflow.duckdb") as client:
        client.execute(REDACT)
    assert "Anna Doe" in workspace.summarize().text


def test_a_redaction_outlasts_later_exports_of_the_same_article(tmp_path, stores_only):
    workspace, inbox = Workspace(tmp_path / "w"), tmp_path / "inbox"
    workspace.ingest(export(inbox, "export.jsonl", BRIDGE["closure.txt"]))
    workspace.sql(REDACT, write=True)
    export(inbox, "export.jsonl", ORCHARD["frost.txt"], BRIDGE["closure.txt"])
    assert workspace.ingest(export(inbox, "archive.jsonl", BRIDGE["closure.txt"])).added == 1
    assert workspace.sql("SELECT count(*) FROM documents WHERE text LIKE '%Karvan%'").item() == 0
