"""The database's file: under any path, and when it is damaged."""

import os
import subprocess
import sys

import duckdb
import pytest

from tests.stories import ROOT
from themeflow import ThemeflowError, Workspace

ODD = "what?now=1 #%41*[a]{b} 'c' \"d\" md:e\\f;$g"


@pytest.mark.parametrize(
    ("name", "engine"),
    [(ODD, "embedded"), (ODD.replace("?", ""), "embedded"), (os.fsdecode(b"caf\xe9"), "embedded"), (ODD, "server")],
    ids=["odd", "no question mark", "not UTF-8", "server"],
)
def test_any_character_may_be_in_the_path(bridge, tmp_path, name, engine, request):
    folder = tmp_path / "above" / name / name
    workspace = Workspace(folder, request.getfixturevalue("neo4j_address") if engine == "server" else None)
    workspace.ingest(bridge, jobs=1)
    workspace.remove(bridge / "repairs.txt")
    assert "Orlen Bridge" in workspace.summarize().text
    assert workspace.cypher("MATCH (d:Document {workspace: $workspace}) RETURN count(d)").item() == 1
    assert [*(tmp_path / "above").iterdir(), *folder.parent.iterdir()] == [folder.parent, folder]


def test_under_a_question_mark_a_commit_outlasts_a_kill(example_copy, tmp_path):
    workspace = Workspace(example_copy.folder.rename(tmp_path / "why?"))
    script = """
import os, pathlib, sys
from themeflow.store.settings import open_database
with open_database(pathlib.Path(sys.argv[1]), write=True) as database:
    database.execute("CREATE TABLE notes AS SELECT 'kept'")
    os._exit(0)
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script, workspace.folder], cwd=ROOT, env=environment, check=True)
    assert (workspace.folder / "themeflow.duckdb.wal").exists()
    assert workspace.sql("FROM notes").item() == "kept"


def test_a_truncated_database_is_called_damaged_and_left_as_it_is(example_copy, cli):
    file = example_copy.folder / "themeflow.duckdb"
    size, block = file.stat().st_size, 1 << 18
    for length in (size - 1, *range(size - block, 0, -3 * block), 12289, 12288, 4096, 100, 1, 0):
        os.truncate(file, length)
        for command in (["sql", "SELECT 1"], ["ingest"]):
            outcome = cli(*command, "-w", example_copy.folder)
            assert (outcome.code, outcome.err.count("\n")) == (1, 1), length
            assert f"{file} is damaged. Restore the workspace from a backup" in outcome.err
        assert file.stat().st_size == length


@pytest.mark.parametrize("start", [0, 4096, 12288])
def test_an_overwritten_database_is_called_damaged(example_copy, start):
    with (example_copy.folder / "themeflow.duckdb").open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(start)
        file.write(b"x" * (size - start))
    with pytest.raises(ThemeflowError, match="is damaged"):
        example_copy.status()


def test_a_file_that_duckdb_has_trimmed_is_whole(example_copy):
    example_copy.sql("CREATE TABLE big AS SELECT hash(range) FROM range(1000000)", write=True)
    example_copy.sql("DROP TABLE big", write=True)
    assert example_copy.sql("SELECT count(*) FROM documents").item() > 0


def test_other_files_are_not_called_the_damaged_workspace(example_copy, tmp_path):
    (tmp_path / "junk.duckdb").write_text("junk")
    with pytest.raises(ThemeflowError, match=r"junk\.duckdb"):
        example_copy.sql(f"ATTACH '{tmp_path}/junk.duckdb'", write=True)
    duckdb.connect(tmp_path / "themeflow.duckdb").close()
    with pytest.raises(ThemeflowError, match="not a themeflow database"):
        Workspace(tmp_path).status()
