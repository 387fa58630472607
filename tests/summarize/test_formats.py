from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from themeflow.summarize.file_names import short_names
from themeflow.summarize.output.citations import SummarySentence, Support
from themeflow.summarize.summary import Summary

PIECES = ["<b>", "[a](b)", "![", "`", "*", "_", "# ", "1. ", "- ", "> ", "\n", "\x1b[2J", "&amp;", "|", "\\", "word "]
awkward = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)


def summary_of(text):
    sentence = SummarySentence(text, text, text, None, 0, len(text), None, text, None, "d", "d-0")
    return Summary(text, "gflow", (sentence,))


@given(awkward)
def test_wording_never_becomes_markdown(text):
    def shape(summary):
        blocks = MarkdownIt().parse(summary.render("markdown"))
        return [(block.type, [child.type for child in block.children or []]) for block in blocks]

    assert shape(summary_of(text + "x")) == shape(summary_of("x"))


@given(awkward, st.sampled_from(["text", "plain", "json", "markdown"]))
def test_no_format_passes_on_an_escape_code(text, format):
    assert "\x1b" not in summary_of(text).render(format)


def sentence_of(text, document, support=(), paragraph=0):
    others = tuple(Support(f"{id}.txt", None, 0, 1, None, None, None, id, f"{id}-0") for id in support)
    cited = (f"{document}.txt", None, 0, len(text), None, None, None, document, f"{document}-0")
    return SummarySentence(text, text, *cited, paragraph=paragraph, support=others)


def test_own_sources_are_numbered_before_supporting_ones():
    summary = Summary("c", "m", (sentence_of("One.", "a", ["c", "b"]), sentence_of("Two.", "b")))
    assert summary.render("text") == "One. [1; also 2, 3] Two. [2]\n\nSources\n[1] a.txt\n[2] b.txt\n[3] c.txt\n"


def test_two_hundred_agreeing_articles_are_counted_and_not_listed():
    summary = Summary("c", "m", (sentence_of("One.", "a", [f"s{n}" for n in range(200)]),))
    assert summary.render("text").splitlines()[0] == "One. [1; also 2, 3, 4 and 197 more]"
    assert len(summary.render("markdown").splitlines()) == 8
    assert summary.render("json").count("sentence_id") == 201


def test_paragraphs_show_in_all_but_plain():
    summary = Summary("c", "m", (sentence_of("A.", "a"), sentence_of("B.", "a"), sentence_of("C.", "a", paragraph=1)))
    assert summary.text == "A. B.\n\nC."
    assert summary.render("text").startswith("A. [1] B. [1]\n\nC. [1]\n\nSources")
    assert summary.render("markdown").startswith("A. \\[1\\] B. \\[1\\]\n\nC. \\[1\\]\n\n")
    assert summary.render("plain") == "A.\nB.\nC.\n"


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_sources_are_told_apart_without_their_paths(format):
    places = [
        ("/srv/desk/monday/story.txt", None, None),
        ("/srv/desk/tuesday/story.txt", None, "file:///srv/desk/tuesday/story.txt"),
        ("/srv/desk/page.html", None, "https://example.org/a"),
        ("/srv/desk/feed.xml", 1, "https://example.org"),
        ("/srv/desk/feed.xml", 2, "https://example.org"),
    ]
    sentences = (
        replace(sentence_of("One.", str(n)), source=source, row=row, url=url, title="Flood")
        for n, (source, row, url) in enumerate(places)
    )
    summary = Summary("c", "m", tuple(sentences))
    assert [line.split(" ", 1)[1] for line in summary.render(format).replace("\\", "").splitlines()[-5:]] == [
        "Flood - monday/story.txt",
        "Flood - tuesday/story.txt",
        "Flood - https://example.org/a",
        "Flood - feed.xml, row 1 - https://example.org",
        "Flood - feed.xml, row 2 - https://example.org",
    ]
    assert "/srv/desk/page.html" in summary.render("json")


@given(st.sets(st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(lambda parts: "/" + "/".join(parts))))
def test_short_names_are_relative_and_distinct(sources):
    names = short_names(sources)
    assert len(set(names.values())) == len(sources)
    assert all(source.endswith(f"/{name}") for source, name in names.items())
