"""What goes to standard output: every collection's summary, and tables as wide as the terminal."""

import json

import polars as pl
import pytest

from tests.stories import ORCHARD, write_story
from themeflow.cli.options import TableFormat
from themeflow.cli.output import render_frame

FRAME = pl.DataFrame({"document_id": ["3f9a1c0de4b27a65"], "words": [12345], "text": ["many short words " * 20]})


def test_all_prints_each_collection_and_then_fails_for_one_that_has_no_summary(small, cli, tmp_path):
    small.ingest(write_story(tmp_path / "orchard", ORCHARD), "orchard", jobs=1)
    alone = [cli("summarize", "-w", small.folder, "-c", name).out for name in ("bridge", "orchard")]
    assert cli("summarize", "-w", small.folder, "--all").out == "==> bridge <==\n{}\n==> orchard <==\n{}".format(*alone)
    assert cli("summarize", "-w", small.folder, "--all", "--format", "html").code == 2
    own = "SELECT document_id FROM documents WHERE collection = 'bridge'"
    small.sql(f"UPDATE sentences SET usable = false WHERE document_id IN ({own})", write=True)
    done = cli("summarize", "-w", small.folder, "--all", "--format", "json")
    assert [summary["collection"] for summary in json.loads(done.out)] == ["orchard"]
    assert done.code == 1 and "1 of 2" in done.err


@pytest.mark.parametrize("width", [32, 50, 80])
def test_a_table_fits_the_terminal_and_breaks_no_word(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    table = render_frame(FRAME, TableFormat.TABLE)
    assert max(map(len, table.splitlines())) <= width
    assert {"3f9a1c0de4b27a65", "12345"} <= set(table.split()) and table.split().count("short") == 20


def test_a_row_stays_one_line_in_a_pipe_or_a_file(monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "40")
    assert len(render_frame(FRAME, TableFormat.TABLE, tmp_path / "rows.txt").splitlines()) == 3
    monkeypatch.delenv("COLUMNS")
    assert len(render_frame(FRAME, TableFormat.TABLE).splitlines()) == 3
