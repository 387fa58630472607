"""`sql`, `cypher` and `export`, as they are typed."""

import csv
import datetime
import io
import json
from pathlib import Path

import networkx as nx
import polars as pl
import pytest

from themeflow.cli.parameters import read_parameters
from themeflow.errors import UsageError


@pytest.fixture
def ask(cli, example):
    return lambda command, *arguments: cli(command, "-w", example.folder, *arguments)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("sql", "-- DROP; $unused\r\nSELECT 'é; DELETE' AS a, $n AS n; -- end\r\n"),
        ("cypher", "// DELETE; $unused\r\nRETURN 'é; DELETE' AS a, $n AS n; // end\r\n"),
    ],
)
def test_a_query_from_a_file_or_standard_input(ask, tmp_path, monkeypatch, command, text, encoding):
    (tmp_path / "query").write_bytes(text.encode(encoding))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
    for source in (["--file", tmp_path / "query"], ["-"]):
        assert json.loads(ask(command, *source, "-p", "n=2", "--format", "json").out) == [{"a": "é; DELETE", "n": 2}]


@pytest.mark.parametrize(
    ("pair", "query", "value"),
    [
        ("a=1984", "LIMIT $a", 1984),
        ("a=1984", "WHERE e.name = $a", "1984"),
        ("a=1984", "WHERE s.text CONTAINS $a", "1984"),
        ("a=1984", "WHERE term IN ($b, $a)", "1984"),
        ("a:text=1984", "", "1984"),
        ("a=007", "", "007"),
        ("a=-0.5", "WHERE weight > $a", -0.5),
        ("a=2031-03-04", "", datetime.date(2031, 3, 4)),
        ("a=2031-13-04", "", "2031-13-04"),
        ('a=["x", "y"]', "", ["x", "y"]),
        ("a=[sic]", "", "[sic]"),
        ("a=x=' OR 1=1", "", "x=' OR 1=1"),
    ],
)
def test_parameters_get_a_type(pair, query, value):
    assert repr(read_parameters([pair], query)) == repr({"a": value})


@pytest.mark.parametrize("pairs", [["a"], ["a=1", "a=2"], ["a:int=x"], ["a:colour=red"], ['a:list=[1, "x"]']])
def test_bad_parameters(pairs):
    with pytest.raises(UsageError):
        read_parameters(pairs)


def test_errors_name_the_parameter_or_point_at_the_place(ask):
    for command, text in (("sql", "SELECT $who"), ("cypher", "RETURN $who")):
        done = ask(command, text, "-p", "whom=1")
        assert (done.code, "--param who=" in done.err) == (2, True)
    done = ask("sql", "SELECT 1,\n  nonsense FROM documents")
    *_, quoted, pointer = done.err.splitlines()
    assert (done.code, quoted[pointer.index("^") :].split()[0]) == (1, "nonsense")


@pytest.mark.parametrize(
    "query",
    [
        "SHOW TABLES",
        "SUMMARIZE documents",
        "PIVOT documents ON collection USING count(*) GROUP BY date",
        "PRAGMA table_info('documents')",
        "CALL duckdb_tables()",
        "EXPLAIN ANALYZE SELECT 1",
        "EXPLAIN (SELECT 1)",
        "SELECT 1; SELECT 'checkpoint()' AS \"set\"",
    ],
)
def test_harmless_sql_needs_no_write(example, query):
    assert example.sql(query).height


def test_a_plan_keeps_its_lines_and_a_query_may_start_with_a_comment(ask):
    lines = ask("sql", "-- how = what?\nEXPLAIN SELECT title FROM documents").out.splitlines()
    assert len(lines) > 3
    assert any("title" in line for line in lines)
    assert ask("sql", "SELECT 1", "--wirte").code == 2


def test_csv_is_safe_in_a_spreadsheet(ask, tmp_path):
    query = """SELECT ' @SUM(1)' AS "=a", -2.5 AS b, 'Zoë' AS c, ['=x', 'y'] AS d, NULL AS e"""
    assert ask("sql", query, "-o", tmp_path / "out.CSV").code == 0
    text = (tmp_path / "out.CSV").read_text(encoding="utf-8")
    assert list(csv.reader(io.StringIO(text))) == [
        ["\ufeff'=a", "b", "c", "d", "e"],
        ["' @SUM(1)", "-2.5", "Zoë", '["=x", "y"]', ""],
    ]


def test_mixed_columns_print_and_export(ask, tmp_path):
    query = "MATCH p = (d:Document)-[e:CONTAINS]->(s:Sentence) RETURN p, e, s.position AS n LIMIT 2"
    assert ask("cypher", query).out.count('"label": "Document"') == 2
    assert ask("cypher", query, "-o", tmp_path / "out.parquet").code == 0
    found = pl.read_parquet(tmp_path / "out.parquet")
    assert [node["label"] for node in json.loads(found["p"][0])["nodes"]] == ["Document", "Sentence"]
    assert (json.loads(found["e"][0])["type"], found["n"].dtype) == ("CONTAINS", pl.Int64)


def test_graphml_of_a_collection_and_of_a_result(ask, example, tmp_path):
    assert ask("export", "-o", tmp_path / "all.graphml").code == 0
    whole, network = nx.read_graphml(tmp_path / "all.graphml"), example.to_networkx()
    assert set(whole) == set(network)
    assert whole.size() == network.size() == example.cypher("MATCH ()-[e]->() RETURN count(e)").item()
    ask("cypher", "MATCH ()-[e:CONTAINS]->() RETURN e", "-o", tmp_path / "part.graphml")
    kinds = [kind for _, kind in nx.read_graphml(tmp_path / "part.graphml").nodes(data="kind")]
    assert (set(kinds), kinds.count("Document")) == ({"Document", "Sentence"}, 8)


def test_a_failed_export_leaves_the_file(ask, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    out = tmp_path / "out.csv"
    out.write_text("kept")
    assert ask("sql", "SELECT nonsense", "-o", out).code == 1
    assert ask("sql", "SELECT 1", "-o", out, "--format", "graphml").code == 2
    assert ask("sql", "--file", out, "-o", out).code == 2
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "out.csv: No space" in ask("sql", "SELECT 1", "-o", out).err
    assert (out.read_text(), list(tmp_path.iterdir())) == ("kept", [out])


def test_output_never_replaces_the_workspace(cli, example_copy, tmp_path):
    folder = example_copy.folder
    (tmp_path / "link").symlink_to(folder / "themeflow.duckdb")
    for target in (*folder.iterdir(), folder / "themeflow.duckdb.wal", tmp_path / "link"):
        done = cli("sql", "-w", folder, "DELETE FROM documents", "--write", "--format", "csv", "-o", target)
        assert (done.code, "belongs to the workspace" in done.err) == (2, True)
    assert cli("sql", "-w", folder, "SELECT count(*) AS n FROM documents", "-o", folder / "n.csv").code == 0
    assert (folder / "n.csv").read_text() == "n\n8\n"
