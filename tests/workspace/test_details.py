"""An article's outlet, author and other columns. The articles are invented."""

import json

import pytest

from tests.stories import BRIDGE
from themeflow import Workspace
from themeflow.summarize.output.formats import FORMATS

QUERY = "SELECT outlet, author, fields['Desk name'] FROM articles"


def export(folder, **columns):
    row = {"text": BRIDGE["closure.txt"], "source": {"name": "Orlen Post"}, "author": "Ana Brell", "Desk name": "Home"}
    (folder / "export.json").write_text(json.dumps([row | columns]))
    return folder / "export.json"


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path / "w")
    workspace.ingest(export(tmp_path), jobs=1)
    return workspace


def test_a_changed_column_updates_the_row_and_nothing_is_built_again(workspace, tmp_path):
    assert workspace.sql(QUERY).rows() == [("Orlen Post", "Ana Brell", "Home")]
    ledger = workspace.sql("FROM ledger ORDER BY ALL")
    report = workspace.ingest(export(tmp_path, **{"Desk name": "Roads", "author": None}), jobs=1)
    assert (report.changed, report.added, report.replaced) == (1, 0, 0)
    assert workspace.sql(QUERY).rows() == [("Orlen Post", None, "Roads")]
    assert workspace.sql("FROM ledger ORDER BY ALL").equals(ledger)


def test_a_change_by_sql_outlasts_a_new_reading_of_the_same_row(workspace, tmp_path):
    workspace.sql("UPDATE documents SET author = NULL", write=True)
    path = tmp_path / "export.json"
    path.write_text(path.read_text() + "\n")
    workspace.ingest(path, jobs=1)
    assert workspace.sql(QUERY).rows() == [("Orlen Post", None, "Home")]


def test_citations_name_the_outlet(workspace):
    summary = workspace.summarize(report=True)
    assert [name for name, own in FORMATS.items() if "Orlen Post" not in own.render(summary)] == ["plain"]
