"""`ingest --group`. The articles are our own, about invented events."""

import json
import re
import shutil

import pytest

from tests.stories import BRIDGE, EXAMPLE, ORCHARD, write_story
from themeflow import Workspace
from themeflow.errors import UsageError
from themeflow.etl.readers import find_files, read_file, read_text
from themeflow.etl.topics.grouping.sorting import sort_articles
from themeflow.types import Article

LOANS = "Cherry growers in the Velm valley will get emergency loans after the frost destroyed their crop.\n"


@pytest.fixture
def heap(tmp_path):
    return write_story(tmp_path / "heap", BRIDGE | ORCHARD)


@pytest.fixture
def news(tmp_path, stores_only):
    return Workspace(tmp_path / "news")


def places(workspace):
    rows = workspace.sql("SELECT parse_filename(source), collection FROM documents")
    return dict(rows.iter_rows())


def articles(story):
    return [article for name, text in story.items() for article in read_text(text, name)]


def test_uneven_stories_are_told_apart_in_any_order():
    dam = [article for file in find_files(EXAMPLE) for article in read_file(file)]
    stories = [dam, articles(BRIDGE), articles(ORCHARD)]
    heap = [article for story in stories for article in story]
    named = sort_articles(heap)
    assert [len({named[article.document_id] for article in story}) for story in stories] == [1, 1, 1]
    assert len(set(named.values())) == 3
    assert "dam" in named[dam[0].document_id].split("-")
    assert sort_articles(heap[::-1]) == named
    assert len(set(sort_articles(dam).values())) == 1


@pytest.mark.parametrize("texts", [["It is."], ["It is.", "So it was."], ["Ωμέγα ../../x `$y`", "Café Zoë reopens."]])
def test_articles_with_few_words_get_safe_and_different_names(texts):
    names = set(sort_articles(Article(text, "x") for text in texts).values())
    assert len(names) == len(texts)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) for name in names)


def test_later_articles_join_and_edited_ones_stay(news, heap):
    news.ingest(heap, group=True)
    first = places(news)
    assert first["closure.txt"] == first["repairs.txt"] != first["frost.txt"]
    assert news.ingest(heap, group=True).changed == 0
    write_story(heap, {"loans.txt": LOANS, "repairs.txt": BRIDGE["repairs.txt"] + LOANS * 9})
    assert news.ingest(heap, group=True).changed == 2
    assert places(news) == first | {"loans.txt": first["frost.txt"]}


def test_an_unrelated_article_under_a_reused_name_is_placed_afresh(news, heap):
    news.ingest(heap, group=True)
    first = places(news)
    news.ingest(write_story(heap, {"repairs.txt": LOANS}), group=True)
    stories = news.sql("SELECT collection FROM documents WHERE source LIKE '%repairs.txt' ORDER BY dropped")
    assert stories["collection"].to_list() == [first["frost.txt"], first["closure.txt"]]


def test_a_named_collection_is_left_alone_even_under_a_former_story_name(news, heap, tmp_path):
    news.ingest(heap, group=True)
    name = places(news)["frost.txt"]
    news.remove(collection=name)
    news.ingest(write_story(tmp_path / "own", {"loans.txt": LOANS}), name)
    news.ingest(heap, group=True)
    assert [file for file, story in places(news).items() if story == name] == ["loans.txt"]
    assert places(news)["frost.txt"].startswith(f"{name}-")


def test_pruning_follows_a_renamed_file_and_ends_an_empty_story(news, heap):
    news.ingest(heap, group=True)
    bridge = places(news)["closure.txt"]
    (heap / "frost.txt").unlink()
    shutil.move(heap / "closure.txt", heap / "moved.txt")
    news.ingest(heap, group=True, prune=True)
    assert places(news) == {"moved.txt": bridge, "repairs.txt": bridge}


def test_rows_are_placed_one_by_one_and_keep_their_stories_when_they_move(news, tmp_path):
    def ingest(rows):
        export = tmp_path / "export.jsonl"
        export.write_text("\n".join(json.dumps({"url": url, "text": text, "collection": "x"}) for url, text in rows))
        news.ingest(export, group=True)
        return dict(news.sql("SELECT url, collection FROM documents").iter_rows())

    rows = [(f"https://example.org/{a.source}", a.text) for a in articles(BRIDGE | ORCHARD)]
    (closure, _), (repairs, _), (frost, _) = rows
    first = ingest(rows)
    assert first[closure] == first[repairs] != first[frost]
    assert ingest([(repairs, LOANS), rows[0]]) == first


def test_a_run_that_stops_midway_stores_nothing_and_the_next_is_as_a_clean_one(news, heap, tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("themeflow.workspace.articles.ingest._CHARACTERS_A_COMMIT", 1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("themeflow.etl.topics.grouping.sorting.name_stories", interrupt)
        news.ingest(heap, group=True)
    assert places(news) == {}
    clean = Workspace(tmp_path / "clean")
    for workspace in (news, clean):
        workspace.ingest(heap, group=True)
    assert places(news) == places(clean)


@pytest.mark.parametrize("options", [{"collection": "mine"}, {"each": True}])
def test_grouping_excludes_other_ways_to_name(news, heap, options):
    with pytest.raises(UsageError, match="--group"):
        news.ingest(heap, group=True, **options)
