"""Tables, frames and standard input on their way into a workspace. The articles are invented."""

import io
import json
from pathlib import Path

import polars as pl
import pytest

import themeflow
from themeflow.workspace.articles.entries import find_entries

DAM, FERRY = "The Orrin Dam failed on Monday.", "The Lenn ferry stopped for a day."


def store(workspace: themeflow.Workspace, source: object, collection: str | None = None) -> list[tuple[str, str]]:
    workspace.ingest_entries(find_entries(source, collection), (), 1, reading="")
    return workspace.sql("SELECT collection, text FROM documents ORDER BY ALL").rows()


def test_rows_follow_their_collection_column_and_bad_ones_are_listed(tmp_path: Path) -> None:
    workspace, file = themeflow.Workspace(tmp_path / "w"), tmp_path / "a.csv"
    file.write_text(f"Topic,Text\ndam,{DAM}\n,{FERRY}\n")
    assert store(workspace, file) == [("dam", DAM), ("default", FERRY)]
    file.write_text(f"Topic,Text\nflood,{DAM}\nferry,\n")
    for _ in range(2):
        assert store(workspace, file) == [("default", FERRY), ("flood", DAM)]
        assert workspace.sql("SELECT reason FROM skips").item() == "1 of 2 rows: row 2: no text"
    assert store(workspace, file, "named") == [("default", FERRY), ("flood", DAM), ("named", DAM)]


def test_piped_batches_add_up(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    workspace = themeflow.Workspace(tmp_path)
    for batch in (json.dumps([DAM]), f"id,text\n1,{FERRY}\n", json.dumps([DAM])):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(batch.encode())))
        stored = store(workspace, "-")
    assert stored == [("default", FERRY), ("default", DAM)]


def test_a_frame_is_summarized_as_one_collection() -> None:
    frame = pl.DataFrame({"topic": ["dam", "ferry"], "words": [DAM, FERRY]})
    summary = themeflow.summarize(frame.lazy(), text_column="Words", method="lead", jobs=1)
    assert summary.collection == "default"
    assert {sentence.text for sentence in summary.sentences} <= {DAM, FERRY} and summary.sentences


def test_dictionaries_are_the_rows_of_one_table(tmp_path: Path) -> None:
    workspace = themeflow.Workspace(tmp_path)
    records = ({"body": text, "topic": topic} for text, topic in [(DAM, "dam"), (FERRY, "ferry")])
    assert store(workspace, records) == [("dam", DAM), ("ferry", FERRY)]
    assert store(workspace, {"text": DAM}, "one")[-1] == ("one", DAM)
