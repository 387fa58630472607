"""The digest, night after night. The articles are our own, about invented events."""

import datetime
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

from tests.stories import ROOT, write_story
from themeflow import ThemeflowError, Workspace
from themeflow.errors import UnusableFileError
from themeflow.etl.readers import read_text

FEEDS = ROOT / "examples" / "two-nights"
LATE = """Tram strikers block depot

2031-05-11

Striking tram drivers in Dorvale chained shut the gates of the Eastfield depot, and police arrested nine pickets there.
"""
FIRE = """Fire at Velm mill injures 21

2031-06-02

A fire at a paper mill in Velm injured 21 workers on Monday, oficials said. The blaze started in a boiler room.
"""


def copy(workspace, folder):
    return Workspace(shutil.copytree(workspace.folder, folder / "copy"))


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """The first night's digest, which was read, and the workspace after a second night."""
    folder = tmp_path_factory.mktemp("nights")
    workspace = Workspace(folder / "w")
    workspace.ingest(FEEDS / "monday.xml", group=True, jobs=1)
    first = workspace.digest(mark_read=True)
    workspace.ingest(FEEDS / "tuesday.xml", group=True, jobs=1)
    return first, workspace


@pytest.fixture
def news(nights, tmp_path):
    return copy(nights[1], tmp_path)


@pytest.fixture(scope="module")
def second(nights):
    return nights[1].digest()


@pytest.fixture(scope="module")
def read_fire(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fire")
    workspace = Workspace(folder / "w")
    workspace.ingest(write_story(folder / "in", {"fire.txt": FIRE}), "fire", jobs=1)
    assert [story.new for story in workspace.digest(mark_read=True)] == [True]
    return workspace


def told(story):
    return " ".join(sentence.text for sentence in story.sentences)


def test_three_nights_bring_new_stories_then_a_correction_and_a_late_arrival_then_nothing(nights, news, cli, tmp_path):
    ferry, trams = nights[0]
    assert [(story.new, story.articles, story.new_articles) for story in nights[0]] == [(True, 3, 3), (True, 2, 2)]
    assert "ferry" in ferry.headline.lower() and "14" in told(ferry) and "strike" in told(trams)

    news.ingest(write_story(tmp_path / "late", {"late.txt": LATE}), group=True, jobs=1)
    done = cli("digest", "-w", news.folder, "--format", "json", "--mark-read")
    stories = {story["collection"]: story for story in json.loads(done.out)}
    corrected, late, (new,) = stories.pop(ferry.collection), stories.pop(trams.collection), stories.values()
    assert (corrected["new"], corrected["articles"], corrected["new_articles"]) == (False, 5, 2)
    texts = [sentence["text"] for sentence in corrected["sentences"]]
    assert "not drunk" in texts[0] and "19" in texts[1] and corrected["corrections"] == 2
    assert not any("14" in text or "19" in text for text in texts[2:]) and "14" not in corrected["headline"]
    assert [sentence["date"] for sentence in late["sentences"]] == ["2031-05-11"]
    assert late["headline"] == "Tram strikers block depot"
    assert new["new"] and "mosaic" in new["sentences"][0]["text"]

    news.ingest(FEEDS, group=True, jobs=1)
    assert cli("digest", "-w", news.folder, "--format", "json").out == "[]\n"
    assert cli("digest", "-w", news.folder).out == ""


def test_a_story_that_is_only_retold_is_left_out_and_not_looked_at_again(second, news, monkeypatch):
    assert ["ferry" in story.collection for story in second] == [True, False]
    news.mark_read(second)
    monkeypatch.setattr(Workspace, "ready", None)
    assert not news.digest()


def test_only_the_stories_shown_are_marked(news):
    first = news.digest(top=1, mark_read=True)
    assert (len(first), first.waiting) == (1, 2)
    assert ["mosaic" in story.collection for story in news.digest()] == [True]


def test_a_whole_story_is_not_headed_by_an_overtaken_title(news):
    news.sql("DELETE FROM read_articles", write=True)
    assert "14" not in news.digest(top=1)[0].headline
    news.sql("UPDATE documents SET title = 'Ferry captain was drunk, police say'", write=True)
    headline = news.digest(top=1)[0].headline
    assert headline.lower() in [label.lower() for label in news.sql("SELECT label FROM theme_clusters")["label"]]
    assert "14" not in headline and "was drunk" not in headline


def test_a_budget_that_holds_nothing_fails_and_marks_nothing(news, second):
    with pytest.raises(ThemeflowError, match="stays unread"):
        news.digest(words=2, mark_read=True)
    assert news.digest() == second


def test_a_closed_pipe_or_a_full_disk_marks_nothing(news, second, cli):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "themeflow", "digest", "-w", news.folder, "--mark-read", "--top", "1"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert done.returncode and b"Traceback" not in done.stderr
    if Path("/dev/full").exists():
        assert cli("digest", "-w", news.folder, "--mark-read", "-o", "/dev/full").code == 1
    assert news.digest() == second


def test_without_marking_it_writes_nothing(news, second):
    def files():
        return {file: file.stat().st_mtime_ns for file in (news.folder, *news.folder.iterdir())}

    before = files()
    for file in before:
        file.chmod(0o555)
    try:
        assert news.digest() == second
    finally:
        news.folder.chmod(0o755)
    assert files() == before


def test_marks_outlast_regrouping_edits_and_rebuilds_and_go_with_the_article(read_fire, tmp_path):
    news = copy(read_fire, tmp_path)
    news.ingest(write_story(tmp_path / "again", {"fire.txt": FIRE}), "mill", jobs=1)
    news.remove(collection="fire", jobs=1)
    news.sql("UPDATE documents SET text = replace(text, 'Velm', 'a town'); DELETE FROM ledger", write=True)
    assert not news.digest()
    assert news.sql("FROM read_articles").height == 1
    news.remove(collection="mill", jobs=1)
    assert news.sql("FROM read_articles").is_empty()


def test_a_new_version_tells_its_correction_but_not_its_typing_errors(read_fire, tmp_path):
    news = copy(read_fire, tmp_path)

    def edit(text):
        news.ingest(write_story(read_fire.folder.parent / "in", {"fire.txt": text}), "fire", jobs=1)
        return news.digest()

    assert not edit(FIRE.replace("oficials", "officials"))
    (story,) = edit(FIRE.replace("injured 21", "injured 12"))
    assert (story.new, story.corrections, len(story.sentences)) == (False, 1, 1)
    assert "12" in told(story) and "21" not in story.headline


def test_the_same_deed_of_another_person_is_news_and_its_retold_setting_is_not(tmp_path):
    fire = "A fire at the Corvin chemical plant in Dalby killed seven workers on Monday"
    arrest = "Police arrested the plant's {}, on suspicion of negligence."
    first, second = arrest.format("manager, Henrik Olsen"), arrest.format("owner, Maria Lund")
    news = Workspace(tmp_path)
    for text in (f"{fire}, the fire service said. {first}", f"{second} {fire}."):
        news.ingest(text, jobs=1)
        (story,) = news.digest(mark_read=True)
    assert told(story) == second


def test_an_unrelated_article_in_a_met_collection_is_told(news, second):
    news.mark_read(second)
    text = "A pianist from Orlen won the Varga Prize for her recording of eleven sonatas, the jury announced."
    news.ingest(pl.DataFrame({"text": [text]}), second[0].collection, jobs=1)
    assert [told(story) for story in news.digest()] == [text]


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json"])
def test_a_digest_is_not_read_back_as_an_article(second, format):
    with pytest.raises(UnusableFileError, match="written by themeflow"):
        read_text(second.render(format), "saved")


@pytest.fixture
def odd(second):
    markup = "<img src=x onerror=console.log(1)> [a](b) *" + "long" * 40 + "\x1b[2J"
    sentence = replace(second[0].sentences[0], text=markup, title=markup, url="javascript:console.log(1)")
    linked = replace(second[0].sentences[1], url="https://example.org/a_(b)", date=datetime.date(2031, 1, 1))
    return replace(second, stories=(replace(second[0], headline=markup, sentences=(sentence, linked)), *second[1:]))


def test_markdown_has_links_and_no_markup_of_the_articles(odd):
    from markdown_it import MarkdownIt

    html = MarkdownIt().render(odd.render("markdown"))
    assert "<img" not in html and 'href="b"' not in html and 'href="javascript' not in html
    assert 'href="https://example.org/a_%28b%29"' in html and html.count("<h2>") == 2
    assert "\x1b" not in odd.render("text")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_fits_a_phone_and_a_desk(odd, open_page, width):
    page = open_page(odd.render("html"), viewport={"width": width, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("article h2").count() == 2 and not page.locator("img").count()
    assert page.locator(".changed").first.is_visible()
    links = page.locator("a").all()
    assert links and all(link.get_attribute("href").startswith("https://") for link in links)
    assert width > 400 or all(link.bounding_box()["height"] >= 44 for link in links)
