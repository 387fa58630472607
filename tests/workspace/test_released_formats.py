"""A workspace stored by a release opens whole, though its source files have gone.

`released/format-1.tar.xz` was stored by commit 1df1b40, from our own articles about invented events: two subfolders
with `--each --for all`, an export with `-c`, and a heap with `--group`. A user's table, view, node and edge were then
added with `--write`. It is never made again.
"""

import datetime
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.stories import BRIDGE, write_story
from themeflow import Workspace
from themeflow.store.settings import FORMAT

ARTICLES = [
    ("bridge", "6233f3f129a4704d", "repairs.txt", None, "Repairs to the Orlen Bridge will take a year", "2031-03-07"),
    ("bridge", "c5feca6bfcd62043", "closure.txt", None, "Orlen Bridge closed after cracks are found", "2031-03-04"),
    (
        "dunmere-choir-contest",
        "541e961aed385c7c",
        "choir.txt",
        None,
        "Dunmere choir wins national contest",
        "2031-06-02",
    ),
    ("ferry", "468852ea9231cc01", "export.jsonl", 1, "Orsay ferry runs aground", "2031-03-05"),
    ("ferry", "5098737f580dad7f", "export.jsonl", 2, "Orsay ferry refloated", "2031-03-06"),
    ("orchard", "efd193f049a273b2", "frost.txt", None, "Late frost ruins the Velm cherry crop", "2031-05-12"),
]
STORIES = {"bridge": "Orlen Bridge", "dunmere-choir-contest": "choir", "ferry": "Orsay ferry", "orchard": "cherry"}


@pytest.fixture
def released(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "released" / "format-1.tar.xz", tmp_path / "w")
    return Workspace(tmp_path / "w")


def assert_whole(workspace):
    stored = workspace.sql("SELECT collection, document_id, article, title, date, source FROM articles ORDER BY ALL")
    assert [row[:-1] for row in stored.rows()] == [
        (collection, id, file + (f" row {row}" if row else ""), title, datetime.date.fromisoformat(date))
        for collection, id, file, row, title, date in ARTICLES
    ]
    assert not any(Path(source).exists() for source in stored["source"])
    assert (
        workspace.sql("SELECT url FROM documents WHERE url IS NOT NULL").item() == "https://example.org/ferry-aground"
    )
    assert workspace.status().skips["reason"].to_list() == ["empty"]
    assert workspace.sql("FROM desk_notes ORDER BY ALL").rows() == [
        ("bridge", "Call the roads ministry"),
        ("ferry", "Ask about the hull"),
    ]
    assert workspace.sql("SELECT count(*) FROM noted_articles").item() == 4
    assert workspace.cypher("MATCH (n:Note) RETURN n.name, n.text").rows() == [
        ("tip", "A diver saw the cracks in January")
    ]
    assert workspace.cypher("MATCH (:Note)-[e:ABOUT]->(d:Document) RETURN e.since, d.id").rows() == [
        ("2031-03-08", "c5feca6bfcd62043")
    ]
    assert workspace.cypher("MATCH (d:Document) RETURN count(d)").item() == len(ARTICLES)


def test_it_reads_whole_and_is_still_whole_once_brought_up_to_date(released):
    assert_whole(released)
    assert {story.collection for story in released.digest(mark_read=True) if story.new} == set(STORIES)
    for name, words in STORIES.items():
        assert words in released.summarize(name).text
    released.ingest(jobs=1)
    assert not released.digest()
    assert not any(released.status().collections["stale"].to_list())
    assert "Orlen Bridge" in released.summarize("bridge", method="gflow").text
    assert released.sql("SELECT count(DISTINCT collection) FROM event_mentions").item() == len(STORIES)
    assert released.cypher("MATCH (b:Build {id: 'story'}) RETURN count(b)").item() == len(STORIES)
    assert_whole(released)


def test_it_takes_and_gives_up_articles(released, tmp_path):
    more = write_story(tmp_path / "more", {"reopening.txt": BRIDGE["closure.txt"].replace("closed", "reopened")})
    released.ingest(more, "later", jobs=1)
    assert "reopened" in released.summarize("later").text
    released.remove(collection="later")
    assert_whole(released)


def test_a_users_view_index_and_column_on_documents_outlast_the_migration(released):
    with duckdb.connect(released.folder / "themeflow.duckdb") as client:
        client.execute("ALTER TABLE documents ADD COLUMN desk VARCHAR DEFAULT 'home'")
        client.execute("CREATE VIEW everything AS FROM documents; CREATE INDEX by_day ON documents (date)")
    assert released.sql("SELECT count(*) FROM everything WHERE desk = 'home'", write=True).item() == len(ARTICLES)
    assert released.status().format == FORMAT
    assert_whole(released)
