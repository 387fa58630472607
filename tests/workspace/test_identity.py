"""What an ingest adds, replaces, keeps and prunes. The articles are our own, about invented events."""

import json
import shutil

import pytest

from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import ThemeflowError, Workspace

CLOSED = "Engineers closed the Orlen Bridge on Tuesday after inspectors found deep cracks in two piers."
CLOSED_AGAIN = CLOSED.replace("two", "three")
FROST = "A late frost destroyed most of the cherry crop in the Velm valley on Monday, growers said."
CHOIR = "A choir from Dunmere won the national singing contest on Sunday, and went home by boat."


@pytest.fixture
def news(tmp_path, stores_only):
    return Workspace(tmp_path / "w")


@pytest.fixture
def inbox(tmp_path):
    return write_story(tmp_path / "inbox", {})


def texts(workspace):
    return sorted(workspace.sql("SELECT text FROM documents")["text"])


def counts(report):
    return report.added, report.replaced, report.removed


def lines(*rows):
    return "".join(json.dumps({"text": row} if isinstance(row, str) else row) + "\n" for row in rows)


def feed(*items):
    entries = "".join(f"<item><guid>{id}</guid><description>{text}</description></item>" for id, text in items)
    return f"<rss version='2.0'><channel>{entries}</channel></rss>"


def test_a_rolling_feed_keeps_what_drops_out_until_it_is_pruned(news, inbox, cli):
    def night(*items, options=()):
        write_story(inbox, {"feed.xml": feed(*items)})
        return cli("ingest", inbox / "feed.xml", "-w", news.folder, *options).notices[-1]

    assert "added: 2; replaced: 0; removed: 0" in night(("a", CLOSED), ("b", FROST))
    assert "added: 1; replaced: 0; removed: 0" in night(("b", FROST), ("c", CHOIR))
    assert news.sql('SELECT text, "row" FROM documents WHERE dropped').rows() == [(CLOSED, None)]
    assert "added: 0; replaced: 0; removed: 1" in night(("b", FROST), ("c", CHOIR), options=["--prune"])
    assert "added: 0; replaced: 1; removed: 0" in night(("b", FROST), ("c", CLOSED))
    assert texts(news) == sorted([FROST, CLOSED])


@pytest.mark.parametrize(
    ("before", "after", "left"),
    [
        ({"id": "a", "text": CLOSED}, {"id": "a", "text": FROST}, [FROST]),
        ({"url": "https://example.org/a", "text": CLOSED}, {"url": "https://example.org/a", "text": FROST}, [FROST]),
        (CLOSED, CLOSED_AGAIN, [CLOSED_AGAIN]),
        (CLOSED, f"{CLOSED} {CHOIR} {FROST}", [f"{CLOSED} {CHOIR} {FROST}"]),
        (CLOSED, FROST, [CLOSED, FROST]),
        ({"id": "a", "text": CLOSED}, {"id": "b", "text": CLOSED_AGAIN}, [CLOSED, CLOSED_AGAIN]),
        ({"id": 1, "text": CLOSED}, {"id": 1, "text": FROST}, [CLOSED, FROST]),
        ({"id": 1, "text": CLOSED}, {"id": 1, "text": CLOSED_AGAIN}, [CLOSED_AGAIN]),
        (
            {"url": "https://example.org/", "text": CLOSED},
            {"url": "https://example.org/", "text": FROST},
            [CLOSED, FROST],
        ),
        (
            {
                "date": "2031-03-04",
                "text": "The river at Tessaly stood at 4 metres on Tuesday, the harbour office said.",
            },
            {
                "date": "2031-03-05",
                "text": "The river at Tessaly stood at 5 metres on Wednesday, the harbour office said.",
            },
            None,
        ),
    ],
)
def test_an_article_is_known_by_its_id_or_url_or_else_its_text(news, inbox, before, after, left):
    for row in (before, after):
        news.ingest(write_story(inbox, {"export.jsonl": lines(row)}))
    assert texts(news) == sorted(left or [before["text"], after["text"]])


def test_a_footer_that_every_row_has_makes_no_two_alike(news, inbox):
    footer = (
        " Our reporters cover the valley every day of the year, and their work is paid for by readers like you." * 2
    )
    for rows in ([CLOSED, FROST], [FROST, CHOIR]):
        news.ingest(write_story(inbox, {"export.jsonl": lines(*(row[:40] + "." + footer for row in rows))}))
    assert len(texts(news)) == 3


def test_a_later_file_corrects_an_earlier_one_for_good(news, inbox):
    old, new = {"id": "a", "text": CLOSED}, {"id": "a", "text": CLOSED_AGAIN}
    news.ingest(write_story(inbox, {"monday.jsonl": lines(old, {"id": "b", "text": FROST})}))
    write_story(inbox, {"tuesday.jsonl": lines(new, {"id": "b", "text": CHOIR})})
    assert [counts(news.ingest(inbox)) for _ in range(2)] == [(1, 1, 0), (0, 0, 0)]
    assert texts(news) == sorted([CLOSED_AGAIN, FROST, CHOIR])
    (inbox / "tuesday.jsonl").unlink()
    news.ingest(inbox, prune=True)
    news.ingest(inbox)
    assert texts(news) == sorted([CLOSED, FROST])


def test_a_teaser_does_not_replace_the_article_that_it_links_to(news, inbox):
    for name, text in (("page", f"{CLOSED} {FROST} {CHOIR}"), ("teaser", CLOSED)):
        news.ingest(write_story(inbox, {f"{name}.jsonl": lines({"url": "https://example.org/a", "text": text})}))
    assert len(texts(news)) == 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("story.txt", BRIDGE["closure.txt"]),
        ("export.jsonl", lines(CLOSED, FROST, CHOIR)),
        ("export.csv", "text,url\n" + "".join(f'"{t}",https://example.org/{len(t)}\n' for t in (CLOSED, FROST, CHOIR))),
        ("feed.xml", feed(("a", CLOSED), ("b", FROST))),
        ("wire.sgml", "".join(f"<DOC><DOCNO>{len(t)}</DOCNO><TEXT>{t}</TEXT></DOC>\n" for t in (CLOSED, FROST, CHOIR))),
    ],
)
def test_a_half_written_file_changes_nothing_even_with_prune(news, inbox, name, content):
    news.ingest(write_story(inbox, {name: content}))
    before = texts(news)
    for share in (0.1, 0.17, 0.45, 0.6, 0.8):
        write_story(inbox, {name: content[: int(share * len(content))]})
        report = news.ingest(inbox, prune=True)
        assert (counts(report), texts(news), len(report.skips)) == ((0, 0, 0), before, 1), share
    assert news.ingest(write_story(inbox, {name: content}), prune=True).skips == ()


def test_dropping_the_last_paragraph_is_an_edit(news, inbox):
    for text in (f"{CLOSED}\n\n{FROST}\n", CLOSED):
        news.ingest(write_story(inbox, {"story.txt": text}))
    assert texts(news) == [CLOSED]


@pytest.fixture
def shares(inbox, news):
    write_story(inbox / "bridge", BRIDGE)
    write_story(inbox / "orchard" / "2031", ORCHARD)
    write_story(inbox / "orchard", {"choir.txt": CHOIR})
    news.ingest(inbox, each=True)
    return inbox


@pytest.mark.parametrize("folder", ["bridge", "orchard/2031"])
def test_prune_refuses_an_empty_subfolder_and_still_takes_what_is_new(news, shares, folder):
    before = texts(news)
    shutil.rmtree(shares / folder)
    (shares / folder).mkdir()
    write_story(shares / "more", {"a.txt": CLOSED})
    with pytest.raises(ThemeflowError, match=f"no usable file in .*{folder}, so nothing was pruned.*added: 1"):
        news.ingest(shares, each=True, prune=True)
    assert texts(news) == sorted([*before, CLOSED])
    (shares / folder).rmdir()
    assert news.ingest(shares, each=True, prune=True).removed == (2 if folder == "bridge" else 1)


@pytest.mark.parametrize("way", ["renamed", "linked", "copied first"])
def test_a_moved_folder_is_followed_with_what_changed_on_the_way(news, shares, tmp_path, way):
    moved = tmp_path / "elsewhere"
    shutil.copytree(shares, moved)
    if way == "copied first":
        news.ingest(moved, each=True, prune=True)
    shutil.rmtree(shares)
    if way == "linked":
        shares.symlink_to(moved)
    (moved / "bridge" / "closure.txt").unlink()
    write_story(moved / "bridge", {"repairs.txt": BRIDGE["repairs.txt"].replace("$9", "$8")})
    assert counts(news.ingest(moved, each=True, prune=True)) == (0, 1, 1)
    assert sorted(news.sql("SELECT source FROM documents")["source"]) == sorted(map(str, moved.rglob("*.txt")))


def test_a_folder_with_one_file_in_common_does_not_prune_an_unmounted_one(news, shares, tmp_path):
    before = texts(news)
    shutil.rmtree(shares)
    write_story(tmp_path / "other" / "orchard", {"choir.txt": CHOIR})
    assert counts(news.ingest(tmp_path / "other", each=True, prune=True)) == (0, 0, 0)
    assert texts(news) == before
