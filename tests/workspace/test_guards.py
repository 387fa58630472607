import socket

import duckdb
import pytest

from themeflow import ThemeflowError, Workspace
from themeflow.store.settings import FORMAT


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM sentences",
        "SELECT 1; DROP TABLE tokens",
        "CREATE TEMP TABLE t AS SELECT 1",
        "COPY sentences TO '{folder}/out.csv'",
        "EXPLAIN ANALYZE COPY sentences TO '{folder}/out.csv'",
        "EXPLAIN ANALYZE DELETE FROM sentences",
        "EXPLAIN (ANALYZE) /* é */ COPY (SELECT 1) TO '{folder}/copy/themeflow.duckdb'",
        "PRAGMA enable_profiling",
        "CALL checkpoint()",
        "SELECT * FROM enable_logging(storage = 'stdout')",
        "LOAD json",
        "EXPORT DATABASE '{folder}/dump'",
        "ATTACH '{folder}/other.duckdb'",
        "INSTALL '{folder}/missing.duckdb_extension'",
        "SET enable_external_access = true",
    ],
)
def test_sql_changes_nothing_without_write(example_copy, tmp_path, query):
    before = snapshot(tmp_path)
    with pytest.raises(ThemeflowError, match="--write"):
        example_copy.sql(query.format(folder=tmp_path))
    assert snapshot(tmp_path) == before


def test_reading_leaves_every_file_as_it_was(example_copy):
    before = snapshot(example_copy.folder)
    example_copy.summarize()
    example_copy.status()
    assert example_copy.sql("DESCRIBE sentences").height
    assert example_copy.cypher("MATCH (d:Document) RETURN count(d)").item() == 8
    with pytest.raises(ThemeflowError, match="--write"):
        example_copy.cypher("MATCH (s:Sentence) DETACH DELETE s")
    assert snapshot(example_copy.folder) == before


def test_statements_that_fail_together_change_nothing(example_copy):
    with pytest.raises(ThemeflowError, match="nowhere"):
        example_copy.sql("DELETE FROM sentences; SELECT * FROM nowhere", write=True)
    assert example_copy.sql("SELECT count(*) FROM sentences").item()


def test_a_newer_format_is_refused_untouched(example_copy, bridge):
    with duckdb.connect(example_copy.folder / "themeflow.duckdb") as connection:
        connection.execute("UPDATE settings SET value = ? WHERE name = 'format'", [str(FORMAT + 1)])
    before = snapshot(example_copy.folder)
    with pytest.raises(ThemeflowError, match="Upgrade themeflow"):
        example_copy.ingest(bridge)
    assert snapshot(example_copy.folder) == before


def test_credentials_go_only_to_an_address_that_the_user_named(example_copy, monkeypatch):
    monkeypatch.setenv("NEO4J_USERNAME", "neo4j")
    monkeypatch.setenv("NEO4J_PASSWORD", "not-for-strangers")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"bolt://127.0.0.1:{listener.getsockname()[1]}"
        example_copy.sql("UPDATE settings SET value = $a WHERE name = 'graph'", {"a": address}, write=True)
        with pytest.raises(ThemeflowError, match="have not named"):
            example_copy.summarize()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_refused_password_changes_neither_engine_nor_articles(example_copy, bridge, neo4j_address, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    with pytest.raises(ThemeflowError, match="refused the login") as refusal:
        Workspace(example_copy.folder, graph=neo4j_address).ingest(bridge, "more")
    assert "not-the-password" not in str(refusal.value)
    assert example_copy.status().graph == "embedded"
    assert example_copy.collections() == ["default"]


def test_the_servers_database_is_stored_and_only_naming_the_server_changes_it(
    small_on, neo4j_address, monkeypatch, caplog
):
    workspace = small_on("server")
    stored = "SELECT value FROM settings WHERE name = 'graph_database'"
    assert workspace.sql(stored).item() == "neo4j"

    monkeypatch.setenv("NEO4J_DATABASE", "absent")
    workspace.ingest(jobs=1)
    assert "The graph stays in the database neo4j" in caplog.text
    with pytest.raises(ThemeflowError, match="no such database"):
        Workspace(workspace.folder, neo4j_address).ingest(jobs=1)
    assert workspace.sql(stored).item() == "neo4j"

    # Neo4j Community has one database, so the other is one that it lacks: the default must not stand in for it.
    monkeypatch.delenv("NEO4J_DATABASE")
    workspace.sql("UPDATE settings SET value = 'other' WHERE name = 'graph_database'", write=True)
    for opened in (workspace, Workspace(workspace.folder, neo4j_address)):
        with pytest.raises(ThemeflowError, match=r"no such database.*other"):
            opened.ingest(jobs=1)

    monkeypatch.setenv("NEO4J_DATABASE", "Neo4j")
    Workspace(workspace.folder, neo4j_address).ingest(jobs=1)
    assert "The old graph could not be removed" in caplog.text
    assert workspace.sql(stored).item() == "neo4j"
    workspace.remove(collection="bridge")
