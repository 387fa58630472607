"""`ingest --group`. The articles are our own, about invented events."""

import datetime
import json
import re
import shutil

import polars as pl
import pytest

from tests.stories import BRIDGE, EXAMPLE, ORCHARD, write_story
from themeflow import Workspace
from themeflow.errors import UsageError
from themeflow.etl.readers import find_files, read_file, read_text
from themeflow.etl.topics.grouping import sorting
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


def sort_articles(heap):
    return dict(sorting.sort_articles(heap)["document_id", "collection"].iter_rows())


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


def fires(town, chief, day):
    texts = (
        "A fire destroyed a supermarket in {0} overnight, and crews evacuated nearby homes, fire chief {1} said.",
        "Crews in {0} fought the supermarket fire for hours. The roof collapsed, according to {1}.",
        "The cause of the supermarket fire in {0} is unknown, said {1}. Evacuated residents returned to their homes.",
    )
    return pl.DataFrame({"text": [text.format(town, chief) for text in texts], "date": [day] * 3})


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(
    ("first_day", "later", "expected"),
    [
        (datetime.date(2031, 3, 4), fires("Velm", "Ida Rusk", datetime.date(2031, 3, 9)), [6]),
        (datetime.date(2031, 3, 4), fires("Velm", "Ida Rusk", datetime.date(2034, 8, 1)), [3, 3]),
        (None, fires("Orlen", "Tomas Brandt", None), [3, 3]),
    ],
)
def test_like_events_are_parted_by_years_or_by_places_and_people(news, at_once, first_day, later, expected):
    frames = [fires("Velm", "Ida Rusk", first_day), later]
    for batch in [frames] if at_once else frames:
        news.ingest(batch, group=True)
    stories = news.sql("SELECT count(*) FROM documents GROUP BY collection")
    assert stories.to_series().to_list() == expected


def test_stored_articles_are_not_read_again_and_their_words_go_with_them(news, heap, monkeypatch):
    news.ingest(heap, group=True)
    counted, count = [], sorting.count_words
    monkeypatch.setattr(sorting, "count_words", lambda found: counted.extend(found) or count(found))
    news.ingest(write_story(heap, {"loans.txt": LOANS}), group=True)
    assert len(counted) == 1
    news.remove(collection=places(news)["frost.txt"])
    assert news.sql("FROM article_words").height == len(BRIDGE)
