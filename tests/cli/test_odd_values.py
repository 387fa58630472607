"""Whatever a query gives or is, the answer is a result or one line."""

import datetime
import json

import polars as pl
import pytest

from themeflow import ThemeflowError
from themeflow.cli.export import Export
from themeflow.cli.options import ExportFormat

FORMATS = ["table", "csv", "json", "parquet"]
BEYOND_PYTHON = [
    ("'infinity'::DATE", "infinity"),
    ("'-infinity'::TIMESTAMP", "-infinity"),
    ("'infinity'::TIMESTAMPTZ", "infinity"),
    ("'infinity'::TIMESTAMP_NS", "infinity"),
    ("DATE '10000-01-01'", "10000-01-01"),
    ("DATE '0001-01-01' - 1", "0001-12-31 (BC)"),
    ("TIME '24:00:00'", "24:00:00"),
    ("[[{'day': 'infinity'::DATE}]]", "[[{'day': infinity}]]"),
    ("['infinity'::DATE]::DATE[1]", "[infinity]"),
    ("(1, 'infinity'::DATE)", "(1, infinity)"),
    ("MAP {'infinity'::DATE: 1}", "{infinity=1}"),
    ("MAP {1: 'infinity'::DATE}", "{1=infinity}"),
    ("MAP {[1]: 2}", "{[1]=2}"),
    (f"'{2**128 - 1}'::UHUGEINT", str(2**128 - 1)),
    ("12::BIGNUM", "12"),
    ("'101'::BIT", "101"),
]
ODD_CYPHER = {
    "embedded": [
        "date('10000-01-01')",
        "date('0001-01-01') - 400",
        "timestamp('99999-01-01 00:00:00')",
        "[date('10000-01-01')]",
        "interval('100000000 years')",
        "CAST('170141183460469231731687303715884105727' AS INT128)",
        "CAST('18446744073709551615' AS UINT64)",
        "map([[1]], [2])",
        "map([date('2031-03-04')], [2])",
        "union_value(a := 1)",
        "BLOB('\\\\xAA')",
        "gen_random_uuid()",
        "CAST(1.5 AS DECIMAL(38, 10))",
        "{_LABEL: 1, _ID: 2}",
    ],
    "server": [
        "date('+10000-01-01')",
        "date('-0001-01-01')",
        "[datetime('+999999999-01-01T00:00Z')]",
        "datetime('0001-01-01T00:00+18:00')",
        "localdatetime('+10000-01-01T00:00')",
        "duration({days: 100000000000})",
        "time('23:59:59.999999999+18:00')",
        "point({x: 1, y: 2})",
        "[1, 'a', [2], {b: null}]",
    ],
}


@pytest.mark.parametrize("format", FORMATS)
def test_every_sql_type_in_every_format(cli, example, tmp_path, format):
    outcome = cli("sql", "-w", example.folder, "FROM test_all_types()", "--format", format, "-o", tmp_path / "out")
    assert (outcome.code, outcome.err) == (0, "")
    text = str(pl.read_parquet(tmp_path / "out").rows()) if format == "parquet" else (tmp_path / "out").read_text()
    assert "5881580-07-10" in text


def test_a_value_that_python_cannot_hold_comes_as_text(cli, example):
    query = "SELECT " + ", ".join(f"{value} AS c{place}" for place, (value, _) in enumerate(BEYOND_PYTHON))
    [row] = json.loads(cli("sql", "-w", example.folder, query, "--format", "json").out)
    assert list(row.values()) == [text for _, text in BEYOND_PYTHON]


def test_other_dates_keep_their_type_and_their_order(example):
    query = "SELECT d, [d], NULL::DATE AS d FROM (SELECT DATE '9999-12-31' - range::INT AS d FROM range(2)) ORDER BY 1"
    found = example.sql(query)
    days = [datetime.date(9999, 12, day) for day in (30, 31)]
    assert found.rows() == [(day, [day], None) for day in days]


def test_a_change_that_returns_such_a_value_is_made_once(example_copy):
    query = "CREATE TABLE due (day DATE); INSERT INTO due VALUES ('infinity') RETURNING day"
    assert example_copy.sql(query, write=True).item() == "infinity"
    assert example_copy.sql("SELECT count(*) FROM due").item() == 1


@pytest.mark.parametrize("statement", ["CHECKPOINT", "FORCE CHECKPOINT", "EXPLAIN CHECKPOINT", "VACUUM", "ANALYZE;"])
def test_a_statement_of_a_word_or_two_needs_write(cli, example_copy, statement):
    refused = cli("sql", "-w", example_copy.folder, statement)
    assert (refused.code, refused.err.count("\n")) == (1, 1)
    assert "needs --write" in refused.err
    assert cli("sql", "-w", example_copy.folder, statement, "--write").code == 0


@pytest.mark.parametrize("engine", ODD_CYPHER)
def test_odd_cypher_values(cli, engine, small_on, tmp_path):
    workspace = small_on(engine)
    for value in [*ODD_CYPHER[engine], "0.0 / 0.0", "{a: []}", "[[], [null]]"]:
        query = f"RETURN {value} AS v"
        try:
            rows = workspace.cypher(query)
        except ThemeflowError:
            outcome = cli("cypher", "-w", workspace.folder, query)
            assert (outcome.code, outcome.err.count("\n")) == (1, 1), query
        else:
            for format in FORMATS:
                Export(ExportFormat(format), tmp_path / format).rows(rows)
                assert (tmp_path / format).stat().st_size, query
    query = "MATCH (d:Document {workspace: $workspace}) RETURN date('2031-03-04'), null, [], d LIMIT 1"
    assert workspace.cypher(query).row(0)[:3] == ("2031-03-04", None, [])
